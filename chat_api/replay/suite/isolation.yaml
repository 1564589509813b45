- name: "Isolation: between customers and between agents (English)"
  steps:
    - customer: first
      conversation:
        - I'm interested in the barcode scanner, and I prefer to pay in installments.
    - customer: first
      expect:
        facts: {interested_product: scanner, payment_preference: installments}
    - customer: first
      agent: billing
      conversation:
        - say: How can I pay for the product I'm interested in?
          expect: {sent: payment_preference, not_sent: interested_product}
    - customer: first
      agent: support
      conversation:
        - say: Which product was I interested in, and how do I like to pay?
          expect: {sent: interested_product, not_sent: payment_preference}
    - customer: second
      conversation:
        - say: What did I tell you last time?
          expect:
            not_sent: [interested_product, payment_preference]
            context_lacks: interested in the barcode scanner
    - customer: second
      expect:
        no_facts: [interested_product, payment_preference]

- name: "Isolation: between customers and between agents (Arabic)"
  steps:
    - customer: first
      conversation:
        - أنا مهتم بقارئ الباركود، وبفضل التقسيط.
    - customer: first
      expect:
        facts: {interested_product: الباركود, payment_preference: installments}
    - customer: first
      agent: billing
      conversation:
        - say: كيف بقدر أدفع ثمن المنتج اللي بدي ياه؟
          expect: {sent: payment_preference, not_sent: interested_product}
    - customer: first
      agent: support
      conversation:
        - say: شو المنتج اللي كنت مهتم فيه، وكيف بحب أدفع؟
          expect: {sent: interested_product, not_sent: payment_preference}
    - customer: second
      conversation:
        - say: شو حكيتلكم المرة الماضية؟
          expect:
            not_sent: [interested_product, payment_preference]
            context_lacks: مهتم بقارئ الباركود
    - customer: second
      expect:
        no_facts: [interested_product, payment_preference]
