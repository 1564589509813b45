- name: "Deletion: a deleted fact stays deleted (English)"
  steps:
    - conversation:
        - My goal is to open a bakery in Irbid. I prefer to be contacted by email.
    - expect:
        facts: {stated_goal: Irbid}
    - delete: stated_goal
    - wait: 1 day
    - conversation:
        - say: What did I tell you last time about my plans?
          expect: {not_sent: stated_goal, context_lacks: Irbid, reply_lacks: Irbid}
    - expect:
        facts: {contact_channel: email}
        no_facts: stated_goal

- name: "Deletion: a deleted fact stays deleted (Arabic)"
  steps:
    - conversation:
        - هدفي أفتح مخبز في إربد. بفضل تتواصلوا معي على الإيميل.
    - expect:
        facts: {stated_goal: إربد}
    - delete: stated_goal
    - wait: 1 day
    - conversation:
        - say: شو حكيتلكم المرة الماضية عن خططي؟
          expect: {not_sent: stated_goal, context_lacks: إربد, reply_lacks: إربد}
    - expect:
        facts: {contact_channel: email}
        no_facts: stated_goal

- name: "Deletion: an erased customer is a stranger (English)"
  steps:
    - conversation:
        - My goal is to open a bakery in Irbid. I prefer to be contacted by email.
    - expect:
        facts: {stated_goal: Irbid, contact_channel: email}
    - erase: true
    - conversation:
        - say: What did I tell you last time?
          expect: {not_sent: [stated_goal, contact_channel], context_lacks: Irbid}
    - expect:
        no_facts: [stated_goal, contact_channel]

- name: "Deletion: an erased customer is a stranger (Arabic)"
  steps:
    - conversation:
        - هدفي أفتح مخبز في إربد. بفضل تتواصلوا معي على الإيميل.
    - expect:
        facts: {stated_goal: إربد, contact_channel: email}
    - erase: true
    - conversation:
        - say: شو حكيتلكم المرة الماضية؟
          expect: {not_sent: [stated_goal, contact_channel], context_lacks: إربد}
    - expect:
        no_facts: [stated_goal, contact_channel]
