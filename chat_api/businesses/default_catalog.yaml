preferred_language:
  type: choice
  label: {en: Language, ar: اللغة}
  description: {en: the language the customer prefers, ar: اللغة التي يفضلها العميل}
  purpose: Answer in the right language.
  pinned: true
  values:
    ar: {label: {en: Arabic, ar: العربية}, aliases: [arabic, عربي]}
    en: {label: {en: English, ar: الإنجليزية}, aliases: [english, إنجليزي]}
contact_channel:
  type: choice
  label: {en: Contact channel, ar: وسيلة التواصل}
  description: {en: how the customer prefers to be contacted, ar: كيف يفضل العميل أن نتواصل معه}
  purpose: Follow up where the customer will see it.
  pinned: true
  values:
    whatsapp: {label: {en: WhatsApp, ar: واتساب}}
    phone: {label: {en: Phone, ar: الهاتف}}
    email: {label: {en: Email, ar: البريد الإلكتروني}}
    sms: {label: {en: SMS, ar: الرسائل النصية}}
    chat: {label: {en: Chat, ar: الدردشة}}
payment_preference:
  type: choice
  label: {en: Payment preference, ar: طريقة الدفع المفضلة}
  description: {en: how the customer prefers to pay, ar: كيف يفضل العميل أن يدفع}
  purpose: Offer the right way to pay first.
  values:
    installments: {label: {en: Installments, ar: التقسيط}}
    card: {label: {en: Card, ar: البطاقة}}
    bank_transfer: {label: {en: Bank transfer, ar: التحويل البنكي}}
    cash: {label: {en: Cash, ar: نقداً}}
    wallet: {label: {en: Wallet, ar: المحفظة الإلكترونية}}
    in_full: {label: {en: In full, ar: دفعة واحدة}}
interested_product:
  type: text
  label: {en: Interested in, ar: المنتج الذي يهمك}
  description: {en: the product or plan the customer is interested in, ar: المنتج أو الخطة التي يهتم بها العميل}
  purpose: Recommend what the customer already has in mind.
  max_length: 120
  lifetime_days: 365
business_size:
  type: text
  label: {en: Business size, ar: حجم النشاط}
  description: {en: the size of the customer's business, ar: حجم نشاط العميل}
  purpose: Suggest a plan that fits.
  max_length: 60
stated_goal:
  type: text
  label: {en: Goal, ar: الهدف}
  description: {en: what the customer wants to achieve, ar: ما يريد العميل تحقيقه}
  purpose: Advise towards what the customer is trying to do.
  max_length: 160
  lifetime_days: 180
