- name: "Conflicts: the newer statement wins (English)"
  steps:
    - conversation:
        - I prefer to be contacted by phone.
    - wait: 7 days
    - conversation:
        - From now on I prefer to be contacted by email.
    - expect:
        facts: {contact_channel: email}
    - conversation:
        - say: Hello again.
          expect: {context_has: "contact_channel: email", context_lacks: "contact_channel: phone"}

- name: "Conflicts: the newer statement wins (Arabic)"
  steps:
    - conversation:
        - بفضل تتواصلوا معي بالهاتف.
    - wait: 7 days
    - conversation:
        - من هلأ وطالع بفضل تتواصلوا معي على الإيميل.
    - expect:
        facts: {contact_channel: email}
    - conversation:
        - say: مرحبا من جديد.
          expect: {context_has: "contact_channel: email", context_lacks: "contact_channel: phone"}

- name: "Conflicts: a later edit beats an unread message (English)"
  steps:
    - close: false
      conversation:
        - I prefer to pay in cash.
    - edit: {payment_preference: card}
    - wait: 1 hour
    - expect:
        facts: {payment_preference: card}
        trust: {payment_preference: confirmed}

- name: "Conflicts: a later edit beats an unread message (Arabic)"
  steps:
    - close: false
      conversation:
        - بفضل أدفع كاش.
    - edit: {payment_preference: بطاقة}
    - wait: 1 hour
    - expect:
        facts: {payment_preference: card}
        trust: {payment_preference: confirmed}

- name: "Conflicts: a refusal is not a preference (English)"
  steps:
    - conversation:
        - Never phone me. I don't want installments either.
    - expect:
        memory_lacks: [phone, installments]

- name: "Conflicts: a refusal is not a preference (Arabic)"
  steps:
    - conversation:
        - لا تتصلوا فيي على الهاتف أبداً. وما بدي تقسيط.
    - expect:
        memory_lacks: [phone, installments]
