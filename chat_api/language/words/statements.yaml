# What the built-in extractor needs beyond the catalog's own aliases and cues.

remember: >-
  remember | note | save | store | record | memori[sz]e | keep in mind | don't forget | for (?:the record|future reference) | from now on |
  تذكر\w{0,2} | اتذكر | افتكر | احفظ\w{0,3} | سجل\w{0,3} | خزن | دون | لا تنس\w{0,2} | للعلم | خلي? (?:في |ب)بالك | عقل
# Opens a value without being part of it.
lead_in: >-
  to | that | is | in | for | <adverb> | getting(?= (?:the|your|a)\b) | (?:buying|trying|upgrading to|subscribing to|switching to|moving to) | the | your | ur | an? |
  هو | هي | أن | إني | إنو | إنه | إننا | أنني | في | على | باش | (?:ال)?اشتراك (?:في )?(?=ب?ال(?:خطة|باقة))
# Closes a value without being part of it.
tail: >-
  please | thanks | thank you | too | as well | actually | honestly | for (?:a while|some time|ages|now) | a lot | lately | and | or |
  لو سمحت | من فضلك | شكرا | من زمان | إن شاء الله | كتير | جدا | أوي | بزاف | وايد | صراحة | كمان | بس | و
# A value that starts so is an enquiry, or points at something unsaid.
no_value: >-
  (?:it|this|that|these|those|them|one|something|anything|nothing|what|how|why|whether|when|where|if|not|you|your help|simple|clear)\b.* |
  (?:know|knowing|learn(?:ing)? (?:more|how|about|what)|hear|hearing|find(?:ing)? out|see(?:ing)? (?:if|how|what)|understand(?:ing)? (?:why|how|what)|ask|asking)\b.* |
  (?:معرفة|أعرف|أفهم|أسأل|السؤال|الاستفسار|هذا|هذه|ذلك|هاد|هيك|كيف|شو|إذا|الموضوع|الأمر)\b.* | ه | ها | فيه | فيها | ك | كم |
  sure |
  (?:was|were|used to|كان|كانت)\b.*
# Business with the support desk itself, which is over once it is done.
errand: >-
  accounts? | cards? | password | pin | refund | limit | ticket | complaint | dispute | transfers? | top.?up | app | balance | flight | reservation | a (?:case|claim|return) |
  <al>(?:حساب|بطاق[ةت]|تذكر[ةت]|شكوى|رصيد|تحويل|حوالة|تطبيق|حد|كرت)(?:ي|ا)? |
  page | settings | screen | link | file | attachment | (?:call|contact|hear from|reach|email|visit|see|ask|talk to) (?:you|u) | tomorrow | today | tonight | later | بكر[ةا] | اليوم | فيكم | عليكم | <al>(?:صفحة|رابط|ملف|إعدادات)
aspiration: goal | aim | dream | ambition | objective | target | هدف\w* | حلم\w* | طموح\w* | غاي\w*
# The circumstance that a preference is limited to.
circumstance: >-
  (?:for|about|regarding|concerning|on|with|when it comes to|when it's about) (?!me\b|us\b|now\b|example|instance|the record|future|sure|what|a while)(?:[\w-]+ ?){1,3} |
  (?:بالنسبة (?!لي\b|إلي\b|ليا\b|لنا\b)|بخصوص |فيما يخص |في (?:أمور|موضوع|مواضيع) |لل)(?:\w+ ?){1,2}
fronted: for | regarding | when | بالنسبة | بخصوص | فيما | لل\w+
# Words that may stand in a statement of preference without changing its subject.
neutral: >-
  hi | hello | hey | btw | fyi | way | method | option | things? | stuff | keep | make | go | stay | set | done | handle\w* | think | guess | find | honest | all | anything | what |
  bills | invoices | receipts | updates | reminders | orders | purchases | me | let's | default | kindly | possible | easiest | best | better |
  مرحبا | أهلا | سلام | بصراحة | الصراحة | بالمناسبة | طريقة | وسيلة | كل | كله | إشي | حاجة | <al>فواتير\w{0,2} | بالنسبة | شخصيا | بس | غير | ورايح | وطالع | فصاعدا | وجاي |
  (?:ب|أ|كن|ن)?(?:ستخدم|ستعمل|تعامل|عتمد) | استخدام | استخدم\w{0,2} | يتم | تتم | عندكم | معكم | معاكم |
  عموما | بشكل | عام |
  important | urgent | split | spread | divide | النوع | بيحب | يحب | يدفع
no_answer: hi | hello | thanks | thank you | bye | sorry | wait | later | help | why | dunno | hmm+ | مرحبا | شكرا | لحظة | بعدين | آسف | ليش | سلام
limiting: for | about | regarding | concerning | when it comes to | بالنسبة | بخصوص | فيما يخص
matters: issues? | questions? | matters? | problems? | stuff | support | الفني | التقني
# "Interested in changing my address" names a thing to do, not a thing to have.
activity: >-
  \w+ing(?: (?:my|and)\b.*)? | (?:using|cancell?ing|changing|closing)\b.* | ب?(?:تغيير|إلغاء|تعديل|حذف|إغلاق)\b.*
# Describes the speaker by a choice: "a cash person".
kind_of_person: person | guy | gal | girl | kind of | speaker | user
# Opens a clause that tells of something, rather than asking for it.
describing: there | i have | the | an? | this | on | for (?:the|an?) | \w+ing | بخصوص | هناك | عندي | لدي
using: use | stick to | stick with | استخدموا? | اعتمدوا?
