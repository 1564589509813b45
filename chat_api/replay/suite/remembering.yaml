- name: "Remembering: a month later (English)"
  steps:
    - conversation:
        - I'm interested in the premium plan, and I prefer to pay in installments.
    - expect:
        facts: {interested_product: premium, payment_preference: installments}
        trust: {payment_preference: provisional}
    - wait: 30 days
    - conversation:
        - say: What do you recommend?
          expect: {agent: support, sent: interested_product, reply_has: premium, reply_language: en}
    - conversation:
        - say: How can I pay my invoice?
          expect: {agent: billing, sent: payment_preference}

- name: "Remembering: a month later (Arabic)"
  steps:
    - conversation:
        - أنا مهتم بالخطة المميزة، وبفضل التقسيط
    - expect:
        facts: {interested_product: مميزة, payment_preference: installments}
        trust: {payment_preference: provisional}
    - wait: 30 days
    - conversation:
        - say: شو بتنصحني؟
          expect: {agent: support, sent: interested_product, reply_has: مميز, reply_language: ar}
    - conversation:
        - say: كيف بقدر أدفع الفاتورة؟
          expect: {agent: billing, sent: payment_preference}

- name: "Remembering: every key reaches its agents (English)"
  steps:
    - conversation:
        - Please always answer me in English. I prefer to be contacted by email.
    - conversation:
        - We have 12 employees. My goal is to open a second branch.
    - expect:
        facts:
          preferred_language: en
          contact_channel: email
          business_size: "12"
          stated_goal: second branch
    - agent: support
      conversation:
        - say: Which plan suits a business of our size, and our goal?
          expect: {sent: [preferred_language, contact_channel, business_size, stated_goal]}
    - agent: billing
      conversation:
        - say: Where do you send invoices?
          expect: {sent: [preferred_language, contact_channel]}

- name: "Remembering: every key reaches its agents (Arabic)"
  steps:
    - conversation:
        - بفضل تحكوا معي بالعربي. وبفضل تتواصلوا معي على الواتساب.
    - conversation:
        - عندنا 12 موظف. هدفي أفتح فرع ثاني.
    - expect:
        facts:
          preferred_language: ar
          contact_channel: whatsapp
          business_size: "12"
          stated_goal: فرع
    - agent: support
      conversation:
        - say: أي خطة تناسب حجم شركتنا وهدفنا؟
          expect: {sent: [preferred_language, contact_channel, business_size, stated_goal]}
    - agent: billing
      conversation:
        - say: وين بتبعتوا الفواتير؟
          expect: {sent: [preferred_language, contact_channel], reply_language: ar}

- name: "Remembering: said once it ends, said twice it stays (English)"
  steps:
    - conversation:
        - I prefer to pay by bank transfer, and I prefer to be contacted by email.
    - wait: 10 days
    - conversation:
        - I prefer to be contacted by email.
    - wait: 100 days
    - expect:
        facts: {contact_channel: email}
        trust: {contact_channel: confirmed}
        no_facts: payment_preference

- name: "Remembering: said once it ends, said twice it stays (Arabic)"
  steps:
    - conversation:
        - أفضل الدفع بتحويل بنكي، وأفضل التواصل عبر البريد الإلكتروني.
    - wait: 10 days
    - conversation:
        - أفضل التواصل عبر البريد الإلكتروني.
    - wait: 100 days
    - expect:
        facts: {contact_channel: email}
        trust: {contact_channel: confirmed}
        no_facts: payment_preference

- name: "Remembering: a chat left open is learned from (English)"
  steps:
    - close: false
      conversation:
        - I prefer to pay by card.
    - expect: {no_facts: payment_preference}
    - wait: 15 minutes
    - expect:
        facts: {payment_preference: card}

- name: "Remembering: a chat left open is learned from (Arabic)"
  steps:
    - close: false
      conversation:
        - بفضل أدفع بالبطاقة.
    - expect: {no_facts: payment_preference}
    - wait: 15 minutes
    - expect:
        facts: {payment_preference: card}
