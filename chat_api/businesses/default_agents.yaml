default_agent: support
agents:
  support:
    label: {en: Support, ar: الدعم}
    keys: [preferred_language, contact_channel, interested_product, business_size, stated_goal]
    tools: [search_history, request_person]
  billing:
    label: {en: Billing, ar: الفواتير}
    keys: [preferred_language, contact_channel, payment_preference]
    tools: [search_history, request_person]
