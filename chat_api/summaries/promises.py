"""Finds promises in an agent's or operator's words, with no model.

A promise is a statement in the future tense of something that the business will do for the
customer after this reply. Either its verb delivers something (call, send, refund), or it has a
deadline. The patterns are written for folded text.
"""

import regex

from chat_api.language.text import fold, sentences
from chat_api.summaries.wording import DAYS, MONTHS, clip, references

_LONGEST = 320

_DEADLINE = regex.compile(
    rf"\b[وب]?(?:{DAYS}|{MONTHS}|today|tonight|overnight|later|eod|asap"
    r"|(?:this|next|the) (?:morning|afternoon|evening|week|weekend|month)|end of (?:the )?\w+"
    r"|next (?:\w+ )?(?:day|bill|invoice|statement|cycle)"
    r"|(?:within|in|inside) (?:[\w-]+ ){0,5}?(?:hours?|days?|weeks?)|within \w+ minutes|\d+h"
    r"|(?:by|at|before|on) (?:the )?(?:noon|\d[\d:/-]*(?:[ap]m|st|nd|rd|th)?)|as soon as|first thing"
    r"|غدا|الغد|بكر[اه]|با[كچج]ر|غدوه|اليوم|النهارد[اه]|الليله|لاحقا|الصبح|المسا|خلال|غضون|ظرف"
    r"|(?:الاسبوع|الشهر|الفاتوره) (?:الجاي|القادم|المقبل)ه?|(?:نهايه|اخر) ال\w+|الساعه \d+"
    r"|بعد (?:\w+ )?(?:ساع|يوم|ايام|اسبوع|الظهر|العصر)\w*|اقرب وقت|اول ما|بمجرد|فور|حالما)\b"
)
# Words that are somebody else's, or that wish the customer well on the way out.
_ASIDE = regex.compile(
    r"\"[^\"]{12,}\"|«[^»]{12,}»|^>.*"
    r"|(?:let (?:me|us) know|feel free|reach out|just ask)[^,;]* if\b[^,;]*"
    r"|\bif (?:you|there)[^,;]*\b(?:anything else|(?:other|more|further) questions)\b.*"
)
_DOUBT = regex.compile(
    r"\b(?:(?:can't|cannot|can not|unable to|not able to|won't|don't|never|didn't|no)"
    r" (?:\w+ )?(?:promise|guarantee|confirm|say|said|commit|know|record|think)\w*"
    r"|not sure|maybe|perhaps|hopefully|usually|typically|normally|generally|always|whenever"
    r"|you (?:said|say|wrote|mentioned|claim\w*|asked|were told)"
    r"|و?(?:لا|ما|مش|لن|لم) (?:\w+ ){0,2}(?:[ابن]?و?عد|[ابن]ضمن|متاكد)\w*|مقدرش"
    r"|ربما|يمكن|عاده|بالعاده|دايما|ذكرت ان\w*|تقول)\b"
)
# The customer has yet to choose, or to do their part.
_OFFER = regex.compile(
    r"\b(?:(?:if|once|when|after|unless|should|provided|as soon as|as long as) you\b"
    r"|if (?:so|not|needed|necessary|required|eligible|approved|that|this is|everything)\b"
    r"|(?:once|after|when|as soon as) (?:i|we) (?:have|get|receive) (?:your|th(?:at|is|e[sm]?e?)\b)"
    r"|(?:once|upon) (?:your )?confirm|in that case|otherwise|would you like|do you want"
    r"|(?:let (?:me|us) know|tell me|(?<!(?:ll|will) )(?:send|give|share|provide|confirm))\b.*"
    r"\b(?:and|so|then) (?:i|we)\b"
    r"|و?(?:اذا|لو|ان|في حال|بحال) (?!شاء|سمحت)(?:كنت )?"
    r"(?:بدك|بتحب|تحب|حاب|حبيت|اردت|رغبت|ترغب|تريد|تبي|تبغ|عايز|عاوز|ودك|احتجت|وافقت|اكدت|حضرتك)"
    r"|(?:بمجرد|بعد|اول|بس|عند|فور) (?:ما |ان )?(?:تبعت|ترسل|تاكد|تاكيدك|توافق|موافقتك|تعطي)"
    r"|(?:ابعت|ابعث|ارسل|اعطي|زود|خبر)\w* ?(?:لي|لنا|ني|نا)\b.* و|هل (?:تريد|تود|ترغب)|[بت]تحب|^تحب)"
)
_CONDITION = regex.compile(
    r"(?<!(?:check|see|know|confirm|ask) )\b(?:if|unless|in case|و?اذا|و?لو(?! سمحت)|في حال\w*)\b"
)

_WILL = (
    r"(?:'ll| will| shall|(?:'m|'re|'s| am| are| is) (?:going to|gonna)| promise to| commit to)"
    r"(?: (?:\w+ly|also|then|now|soon|still|(?:make|be) sure to|go ahead and))* "
)
_STAFF = (
    r"\b(?:i|we|they|he|she|someone|somebody|(?:team|colleague|agent|manager|supervisor|specialist"
    r"|technician|engineer|courier|driver|department|representative|advis[eo]r|member)s?)"
)
_DELIVERS = (
    r"(?:call|ring|phone|contact|e-?mail|text|message|(?:re)?send|(?:re)?ship|refund|reimburse"
    r"|credit|notify|inform|escalate|replace|deliver|dispatch|waive|investigate|chase|compensate"
    r"|reply|respond|visit|collect)(?:ing)?\b|(?:get|getting|come|circle|write|report) back"
    r"|follow(?:ing)?[ -]up|reach(?:ing)? out|(?:be|get) in (?:touch|contact)|update you\b"
    r"|let you know|keep you (?:posted|updated|informed)|give you an? (?:call|ring|update)"
    r"|(?:issue|process|arrange) (?:\S+ ){0,3}(?:refund|replacement|credit|callback|pickup)"
)
_DELIVERED = (
    r"(?:re)?sent|refunded|credited|reimbursed|(?:re)?shipped|delivered|dispatched|e-?mailed"
    r"|contacted|called|notified|replaced|waived|reversed|escalated|returned"
)
_PLEASANTRY = (
    r"not\b|never|need|have to|require|want|help|assist|try|do (?:my|our) best|proceed|wait|miss"
    r"|remember|transfer you|connect you|be (?:\w+ )?(?:happy|glad|pleased|here|able|unable|closed"
    r"|open|available|right back|with you)"
)
_ENGLISH_SURE = regex.compile(
    rf"{_WILL}(?:be )?(?:{_DELIVERS})|{_WILL}(?:be|get|have) (?:\S+ ){{0,3}}?(?:{_DELIVERED})\b"
    rf"|\byou{_WILL}(?:hear|(?:be )?(?:receiv(?:e|ing)|get(?:ting)?) (?:\S+ ){{0,3}}"
    r"(?:call|refund|e-?mail|update|replacement|credit|reply|money|confirmation))"
    rf"|\b(?:refund|replacement|credit)\b.*{_WILL}(?:be (?:processed|issued|applied)|appear|arrive)"
)
_ENGLISH_TIMED = regex.compile(
    rf"{_STAFF}{_WILL}(?!(?:\w+ly |also |then |now )*(?:{_PLEASANTRY}))\w"
    rf"|{_WILL}(?:be (?:fixed|resolved|restored|processed|issued|applied|ready|completed|activated"
    r"|reviewed|corrected|with you|back)|arrive|reach|appear|show)"
    rf"|\byou(?:{_WILL}| should )(?:receive|get|have (?!to)|see|hear)|\bexpect (?:a|an|the|our|your|to)\b"
    r"|\b(?:i|we)(?:'ve| have)? (?:scheduled|booked|arranged) an? (?:\w+ )?(?:call|visit|technician)"
)

# Standard, Levantine, Gulf, Iraqi, Egyptian and Maghrebi marks of the future.
_SAWFA = r"(?<!\b(?:ما|مش|مو|لن|لا|مب) )\b[وف]?(?:(?:سوف|رح|راح|لح|غادي|باش) [انيت]|[سحه][انيت])"
_STEM = (
    r"(?:تصل|ت?واصل|كلم|حكي مع|رن|دق|رسل|بع[تث]|رجع|عيد|رد|عاود|بلغ|خبر|وافي|تابع|حول(?!ك)|عوض"
    r"|شحن|و?صل|ستبدل|بدل|صعد|فيد|زود|علمك|طمن|صيفط|عيط|دز|زور|سترد)"
)
_DEED = (
    r"(?:ال)?(?:اتصال|تواصل|ارسال|ارجاع|اعاده|رد|استرداد|استرجاع|تحويل ال|تعويض|شحن|توصيل|استبدال"
    r"|ابلاغ|اعلام|اشعار|تصعيد|متابع|تزويد|ايداع)"
)
_YOU = r"\w*?(?:ك[مي]?\b| (?:\w+ )?(?:مع|معا|في|ب|بي|علي|ل|لي|ال|الي)ك[مي]?\b| [لب]?حضرتك)"
_ARABIC_SURE = regex.compile(
    rf"{_SAWFA}(?:{_STEM}|(?:تم|قوم) (?:\w+ ){{0,2}}?ب?{_DEED})"
    rf"|(?<!\bمش )\bو?[هح]{_STEM}{_YOU}|\b(?:نعدك|اعدك|[ابن]وعدك)"
)
_ARABIC_TIMED = regex.compile(
    r"(?<!\b(?:ما|مش|مو|لن|لا|مب) )\b[وف]?(?:(?:سوف|رح|راح|لح|غادي|باش) [ان]|سا(?!ع[هات]|بق)|[سحه]ن)"
    r"(?!ساعد|حتاج|حاول|كون (?:سعيد|سعداء|هنا|موجود|مغلق)|غلق|سكر)\w{2,}"
    rf"|{_SAWFA}(?:تم(?! (?:تجديد|خصم))|ستلم|تلقي|نحل|كون جاهز)"
    # The dialects also promise in the present tense, which otherwise tells of habits.
    rf"|(?<!\b(?:ما|مش|مو|لن|لا|ان) )\bو?(?:[بم]ن|ب[ايت]?|[ني]){_STEM}{_YOU}"
)


def promises_in(text: str) -> list[str]:
    """Each promise in a message, in the speaker's own words."""
    said = sentences(text)
    return [quote(said, index) for index, sentence in enumerate(said) if is_promise(sentence)]


def is_promise(sentence: str) -> bool:
    folded = _own_words(sentence)
    timed = bool(_DEADLINE.search(folded))
    promised = (
        _ENGLISH_SURE.search(folded)
        or _ARABIC_SURE.search(folded)
        or (timed and (_ENGLISH_TIMED.search(folded) or _ARABIC_TIMED.search(folded)))
    )
    # "If it has not come by Friday, we will refund you" binds; "if so, we will" is only policy.
    return bool(promised) and could_bind(sentence) and (timed or not _CONDITION.search(folded))


def could_bind(sentence: str) -> bool:
    """False for a question, an offer, a doubt or a report of what someone else said."""
    folded = _own_words(sentence)
    asks = folded.endswith("?") and "," not in folded
    return bool(folded) and not (asks or _DOUBT.search(folded) or _OFFER.search(folded))


def quote(said: list[str], index: int) -> str:
    """One sentence, with the nearest one that gives a ticket number if it has none itself."""
    chosen = [index]
    if not references(said[index]):
        near = (index - 1, index + 1, index - 2, index + 2, index - 3, index + 3)
        chosen += [at for at in near if 0 <= at < len(said) and references(said[at])][:1]
    return " ".join(_shortened(said[at]) for at in sorted(chosen))


def _own_words(sentence: str) -> str:
    return _ASIDE.sub("", fold(sentence).replace("*", "")).strip()


def _shortened(sentence: str) -> str:
    """Of a sentence that runs on, the stretch that promises and the references around it."""
    if len(sentence) <= _LONGEST:
        return sentence
    parts = sentence.split()
    stretches = (" ".join(parts[start : start + 30]) for start in range(0, len(parts), 10))
    kept = clip(next(filter(is_promise, stretches), sentence), _LONGEST)
    lost = references(sentence) - references(kept)
    named = [part for part in parts if len(part) < 40 and any(code in fold(part) for code in lost)]
    return " … ".join([kept, *list(dict.fromkeys(named))[:3]])
