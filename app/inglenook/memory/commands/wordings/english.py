"""Requests in English."""

from inglenook.memory.commands.patterns import Pattern, any_word, mistyped
from inglenook.memory.commands.wordings.wording import COLON, Rule, Strength, Wording, X

EXPLICIT, PLAIN, WEAK, FAINT = Strength

_REMEMBER = mistyped("remember", "rember", "rememeber", "remembe", "remembr", "remeber", "rmb", "remmber", "remamber", "remembering")
_FORGET = mistyped("forget", "forgett", "ferget", "fourget", "forgetting", "unsave")
_DELETE = rf"(?:{mistyped('delete', 'delet')}|erase|remove|wipe|clear|drop|purge|scrub|discard|scrap|strike|scratch|lose|ditch|bin|take out|get rid of)"
_MEMORIES = rf"(?:{mistyped('memory')}|memories|notes|records|facts|profile|memory banks?|knowledge|mind|brain)"
_YOURS = rf"(?:(?:your|ur) (?:(?:long[- ]term|saved|stored|permanent) )?{_MEMORIES}(?: (?:of|about|on) me)?|my (?:profile|(?:saved )?(?:memories|facts))|(?:saved|long[- ]term) (?:memory|memories|facts)|(?:what|the (?:things|stuff|facts)) you(?:'ve)? (?:know|remember|have|saved|stored)(?: (?:about|on) me)?)"
_MEMORY = rf"(?:the )?(?:{mistyped('memory')}|memories)"
_SAVE = r"(?:save|store|add|put|keep|commit|record|log|write|note|file|lock|stick|pop)"
_ITEM = r"(?:facts?|details?|info|information|things?|ones?|bit|part|memory|memories|notes?|entry|preferences?|stuff)"
_THIS = rf"(?:(?:all (?:of )?)?(?:this|that|these|those|it|them|the following)(?: last| \w+(?= things| facts))?(?: {_ITEM})?|(?:a few|a couple(?: of)?|some|one|two|three|four) (?:more )?{_ITEM}|something|the (?:last|above)(?: {_ITEM})?(?: (?:I said|I told you|you saved))?|what I (?:just )?(?:said|told you))(?: about me)?"
_LATER = r"(?:for (?:later|next time|(?:the )?future(?: reference| chats| conversations)?|me|good|the record|your (?:records|notes|memory))|from now on|going forward|in (?:the )?future(?: chats| conversations)?|permanently|forever|always|somewhere)"
_THAT = rf"(?:(?: {_THIS})?(?: {_LATER})*{COLON}(?:that )?|(?: {_LATER})* (?:the fact )?(?:that|taht|tht) )"
_DO_NOT = r"(?:don'?t|do not|never)(?: you)?(?: ever)?"
_KEEP = rf"(?:{_REMEMBER}|memori[sz]e|{_DO_NOT} {_FORGET})"
_NOTE = r"(?:(?:make|take|add|keep|save) (?:a )?(?:quick |mental |new )?(?:note|memory|record)(?: of)?|(?:note|jot|write|mark|take)(?: this| that| it)? down|hold on ?to|(?:keep|bear|bare)(?: this| that| it)? in mind|file(?: this| that| it)? away)"
_TOLD = r"(?:I(?:'ve| have)?(?: ever| just| once)? (?:said|told you|mentioned|shared|wrote|gave you|asked you to (?:remember|save))|you(?:'ve| have| had)?(?: got)? ?(?:know|remember|saved|stored|noted|learned|learnt|recorded|have|kept)?)(?: earlier| before| yesterday| on file)?"
_ABOUT = r"(?:about|abt|on|of|regarding|concerning|re|related to|to do with)"
_RECORD = rf"(?:(?:the|that|this|your|any|all(?: the| your)?|my|every) )?(?:(?:saved|stored|old) )?(?:{_ITEM}|mentions?|references?|records?|data)"
_KNOWN = rf"(?:what(?:ever)?|(?:everything|anything|all)(?: that)?|{_RECORD}) {_TOLD}"
_EVERYTHING = rf"(?:(?:everything|all|all of it|what|{_RECORD})(?: that)?(?: {_TOLD})? {_ABOUT} me|(?:everything|all)(?: that)? {_TOLD}|(?:about )?me|who I am|(?:all (?:of )?)?(?:your|my|the|saved) (?:saved )?memories|all (?:saved )?(?:memories|facts)|your (?:whole |entire )?memory(?: of me)?|(?:all )?memory)"
_FROM = r"(?:from|out of|off|in)"
_ALWAYS = r"(?:from now on|from here on(?: out)?|going forward|in (?:the )?future|henceforth)"
_NAME = r"(?P<x>(?!(?:a|an|the|when|if|at|on|back|later|tomorrow|maybe|crazy|old|that|out|by|in|paranoid|naive|stupid|lazy|silly|weird|biased|picky|cynical)\b)[\w'.\"-]+(?: (?-i:[A-Z])[\w'.-]+){0,2})(?:,? (?:not|instead of|rather than) [\w -]{1,30})?"
_CALL = r"(?:call me|address me as|refer to me as)"
_BEHAVE = r"(?:always|never|only|not|use|answer|reply|respond|keep (?:your|answers|replies)|speak|talk|address|give me|be|avoid|write in|stop)\b"

_KEEPING = rf"(?:{_REMEMBER}|remembered|memory|save|store|keep track|on (?:file|record)|lock (?:this|it) in|(?:fact|note) about me|let me forget|for (?:later|the future|future reference))"
_NOT_ASKING = r"(?:I|we|he|she|they|it|my|the|you (?!should|might|need)|how|what|why|when|where|who|do|does|did|if|help|is|are)\b|.{0,30}\b(?:not|never|don'?t|stop|said|says?|told) (?!let me)\w* ?(?:remember|save|store)"

_RULES = (
    Rule("list", EXPLICIT, rf"(?:(?:tell|show|remind|give) me |list )?(?:what|everything|all|how much|what (?:{_ITEM}|memories))(?: else| all| exactly)?(?: that)? (?:(?:do|have|did|can) )?(?:you|u)(?:'ve| have)?(?: \w+ly| already| still)? (?:know|{_REMEMBER}|remembered|recall|learned|learnt|saved|stored|have|got|tell me)(?: saved| stored)? (?:about|abt|of|on) (?:me|myself)(?: so far| already| now)?"),
    Rule("list", EXPLICIT, rf"what(?:'?s| is| do you have| have you got)(?: saved| stored)? in (?:{_YOURS}|my memory)|what (?:do you remember|have you (?:remembered|saved|memori[sz]ed))(?: so far)?|(?:list|show|display|tell)(?: me)?(?: all)?(?: of)? (?:your|my|the saved|saved) (?:saved |stored )?(?:memory|memories|facts)(?: (?:about|of) me)?|do you (?:know|remember) anything about me|what memories do you have"),
    Rule("forget_all", EXPLICIT, rf"(?:{_FORGET}|{_DELETE}|reset|empty) (?:out )?(?:{_EVERYTHING}(?: {_FROM} (?:{_YOURS}|{_MEMORY}))?|(?:everything|it all|all) {_FROM} (?:{_YOURS}|{_MEMORY}))"),
    Rule("forget_all", PLAIN, rf"{_FORGET} (?:about )?(?:everything|it all)"),
    Rule("forget", EXPLICIT, rf"(?:{_DELETE}|{_FORGET}|take|cut) {_THIS} {_FROM} (?:{_YOURS}|{_MEMORY})|(?:{_DELETE}|{_FORGET}|undo) (?:this|that|the last|that last|the latest) (?:saved )?(?:memory|fact)|(?:stop remembering|un-?remember|unlearn|{_DO_NOT} (?:remember|memori[sz]e)) {_THIS}|{_DO_NOT} {_SAVE} {_THIS} (?:in|to) (?:{_YOURS}|{_MEMORY})"),
    Rule("forget", EXPLICIT, rf"(?:{_DELETE}|{_FORGET}) (?:him|her) {_FROM} (?:{_YOURS}|{_MEMORY})"),
    Rule("forget", WEAK, rf"{_FORGET} (?:about )?(?:it|him|her)|{_FORGET} about that|{_DELETE} {_THIS}"),
    Rule("forget", PLAIN, rf"{_FORGET} (?:about |all about )?{_THIS}|{_FORGET} (?:that )?I (?:ever )?(?:said|told you|mentioned) (?:that|this|it|so)|{_DO_NOT} (?:save|store|keep|record) {_THIS}"),
    Rule("forget", EXPLICIT, rf"(?:{_DELETE}|{_FORGET}|take|cut) (?:{_THIS} )?{_FROM} (?:{_YOURS}|{_MEMORY})(?:{COLON}| ){X}"),
    Rule("forget", EXPLICIT, rf"(?:{_DELETE}|{_FORGET}|take|cut) {X} {_FROM} {_YOURS}(?:(?:,| but| and| because) .*)?"),
    Rule("forget", PLAIN, rf"(?:{_DELETE}|{_FORGET}|take) {X} {_FROM} {_MEMORY}(?:,? (?:but |and )?(?:keep|leave) .*)?"),
    Rule("forget", EXPLICIT, rf"(?:{_DELETE}|{_FORGET}) (?P<x>(?:{_KNOWN} {_ABOUT}|(?:(?:the|that|this|your|any|all|my) )*(?:saved )?(?:memory|memories|facts?)(?: {_ABOUT}| that| where| saying|:)) .+?)"),
    Rule("forget", EXPLICIT, rf"(?:{_DELETE}|{_FORGET}) (?P<x>(?:the|that|my|your) (?:[\w'-]+ ){{1,3}}(?:memory|fact)|.+? (?:that )?you(?:'ve| have)? (?:saved|stored|remembered|have saved|have on file|have for me))"),
    Rule("forget", EXPLICIT, rf"(?:stop (?:remembering|keeping track of)|un-?remember|unlearn|no longer remember|{_DO_NOT} keep (?:a |any )?(?:record|note|memory|track) of) {X}"),
    Rule("forget", WEAK, rf"(?:stop (?:storing|saving|keeping)|{_DO_NOT} (?:remember|store|save|keep|retain|hold on ?to)|(?:I (?:don'?t|do not|no longer) (?:want|need) you (?:to )?|you (?:don'?t|do not|no longer) (?:need|have) to |(?:there'?s )?no need (?:for you )?to |I(?:'d| would) (?:rather|prefer)(?: that| if)? you (?:didn'?t|did not|not|don'?t) |you should(?:n'?t| not) |not )(?:remember|know|keep|store|save|have|hold on ?to)(?:ing)?) (?!me\b|telling|saying|asking|if\b|whether){X}"),
    Rule("forget", PLAIN, rf"(?:{_FORGET}|I(?:'d| would) (?:rather|prefer)(?: that| if| it if)? you forgot)(?:(?: {_THIS})?{COLON}| )(?!to |it\b|me[ -]nots?){X}"),
    Rule("forget", WEAK, rf"{_DELETE}(?: {_THIS}{COLON}| )(?P<x>(?:(?:that|the fact) |(?:{_RECORD}|everything|anything|all) (?:{_ABOUT}|that|where|saying) ).+?|{_KNOWN} .+?)"),
    Rule("forget", FAINT, rf"{_DELETE} (?P<x>my(?: (?!(?:from|in|on|to|with|and)\b)[\w'-]+){{1,3}})"),
    Rule("forget", FAINT, r"I(?: want|'d like| would like| need) (?P<x>my .+?) (?:deleted|removed|erased)"),
    Rule("forget", WEAK, rf"I (?:don'?t|do not|no longer) want {X} (?:stored|saved|remembered|kept|on file|in (?:{_YOURS}|{_MEMORY}))(?: any ?more)?"),
    Rule("forget", WEAK, rf"I(?: want| need|'d like| would like) {X} (?:forgotten|(?:deleted|removed|erased|gone|wiped) from (?:{_YOURS}|{_MEMORY}))"),
    Rule("remember", PLAIN, rf"(?:{_ALWAYS},? (?:please |just |you can )*|{_REMEMBER} to )?{_CALL} {_NAME}(?: {_ALWAYS})?", "The user wants to be called {}."),
    Rule("remember", EXPLICIT, rf"(?:{_ALWAYS},? (?:please )?|{_KEEP} to (?=always|never|.* {_ALWAYS}))(?P<x>{_BEHAVE}.+?)", "The user wants the assistant to {}."),
    Rule("remember", EXPLICIT, rf"{_SAVE}(?: {_THIS})? (?:to|in|into) (?:{_YOURS}|{_MEMORY})|memori[sz]e {_THIS}|{_REMEMBER} {_THIS}(?: {_LATER})+"),
    Rule("remember", PLAIN, rf"{_KEEP} {_THIS}(?: {_LATER})*|(?:save|store|keep|note) {_THIS}(?: {_LATER})+|(?:keep|bear) {_THIS} in mind(?: {_LATER})*"),
    Rule("remember", WEAK, rf"(?:{_KEEP}|{_NOTE}|(?:save|store|note|record|log)(?= ))(?: {_THIS})?(?: {_LATER})*|for future reference|(?:that'?s |it'?s |something |one |(?:might|may|could) be |probably )?(?:worth (?:remembering|noting|saving)|(?:for you )?to remember)|{_SAVE} {_THIS} (?:on (?:file|record)|in|away|down)"),
    Rule("remember", EXPLICIT, rf"(?:{_SAVE}(?: {_THIS})? (?:to|in|into) (?:{_YOURS}|{_MEMORY})|update (?:{_YOURS}|{_MEMORY})(?: with| to say)?|(?:new|add|save) (?:memory|fact)(?= ?:)|memory(?: update)?(?=:)|for {_YOURS})(?:{_THAT}| (?=I\b|my ))\s*{X}"),
    Rule("remember", EXPLICIT, rf"{_SAVE} (?:(?:the fact )?that )?{X} (?:to|in|into) {_YOURS}"),
    Rule("remember", WEAK, rf"{_SAVE} (?:(?:the fact )?that )?{X} (?:(?:to|in|into) {_MEMORY}|in mind|for (?:later|next time|future reference))"),
    Rule("remember", PLAIN, rf"(?:{_KEEP}|(?:make|take) (?:a )?(?:quick |mental )?note(?: of)?|(?:note|jot)(?: this| that)? down|(?:here'?s |here is |I have )?(?:something|one (?:more )?thing|a (?:fact|thing|note)|things?|another thing)(?: else)?(?: about me)? (?:(?:for you |I want you |I'd like you )?to|you should|worth) (?:remember|keep in mind|note|save)(?:ing)?|to remember|(?:save|store)(?= {_THIS}(?: {_LATER})*:)){_THAT}{X}"),
    Rule("remember", FAINT, rf"(?:save|store|note|record|{_KEEP}) (?P<x>my(?: (?!is|are|work)[\w'-]+){{1,3}}(?: as .+?|, \w+))"),
    Rule("remember", WEAK, rf"(?:{_NOTE}|save|store|record|log|note|note to self|for (?:future |your )?reference|for (?:the record|your records|later|next time|the future|future (?:chats|conversations))|just so you (?:know|remember)(?= for| in| going)|(?:you should|I(?: want|'d like| need) you to) know|{_ALWAYS},? (?:know|assume)|(?:a )?(?:fact|note) about me)(?:{_THAT}|(?: {_LATER})* (?=(?:I|im|ive|my|we|our)\b)){X}"),
    Rule("remember", PLAIN, rf"{_KEEP}(?: {_LATER})* (?P<x>(?:the (?-i:[a-z])|(?-i:[A-Z])[a-z]+(?:'s| is| has)\b).+?)"),
    Rule("remember", EXPLICIT, rf"{_KEEP} me as (?P<x>(?:an?|someone) .+?)", "The user is {}."),
    Rule("remember", WEAK, rf"{_KEEP}(?: {_LATER})* {X}"),
    # Any short lead-in that speaks of keeping, before the user's own statement.
    Rule("remember", WEAK, rf"(?!{_NOT_ASKING})(?:[\w']+ ){{0,7}}?{_KEEPING}(?: [\w']+){{0,5}}?(?:{COLON}|(?: is)? (?:the fact(?: that)?|that) )(?=(?:I|im|ive|my|we|our)\b){X}"),
)  # fmt: skip

_POLITE = r"(?:would|do) you mind|(?:can|could|would|will|cud) (?:you|u|ya)|(?:is it|would it be) possible (?:for you )?to|do me a favou?r"
_FINITE = r"is|are|am|was|were|has|have|had|isn'?t|aren'?t|does|doesn'?t|don'?t|can|can'?t|cannot|will|won'?t|must|should|(?:like|love|hate|live|work|prefer|need|goe|take|start|end|turn|use|eat|play|own|want|run|get|expire|come|drive|speak|teache|studie|open|close|meet)s"

ENGLISH = Wording(
    language="en",
    cue=Pattern(
        rf"{_REMEMBER}|{_FORGET}|{_DELETE}|{_SAVE}|{_MEMORIES}|{_ALWAYS}|{_CALL}|memor|forgot|know|future|reference|"
        r"jot|down|hold on|unlearn|about me|on me|reset|stor|sav|retain|recall|next time|later|myself"
    ),
    lead=Pattern(
        rf"(?:{_POLITE}|please|pls|plz|pleas|kindly|hey(?: there)?|hi(?: there)?|hello|yo|ok(?:ay)?|oh|ah|um|so|and|but|also|now|then|"
        r"just(?! so)|actually|btw|by the way|well|right|alright|sorry|thanks|thank you|yes|yeah|no(?=,)|wait|oops|anyway|inglenook|"
        r"fyi|p\.?s\.?|important|(?:one (?:more|last)|another|quick) thing(?= ?[:,–—-])|quick one|before I forget|first|finally|maybe|"
        r"on second thoughts?|I changed my mind|go ahead and|be sure to|make sure (?:to|you|that you)|try (?:to|and)|do(?= remember| keep| note)|"
        r"always(?= remember| keep in)|completely|totally|permanently|feel free to|let'?s(?= forget)|time to|"
        r"(?:from now on|going forward|for (?:future reference|next time|the future))(?=,? (?:please |just )?(?:remember|keep in|note))|"
        r"I(?: really| just| also)?(?: want| need|'?d like| would like|'d love) (?:you|u) to(?! know)|you (?:can|may|should|must|need to|have to)(?! know| not)|"
        r"which(?= you should)|I(?:'d| would) (?:appreciate|like|love) it if you(?: could| would)?|/(?=rem|forg)|before we (?:start|begin|go on)|"
        r"it'?s important (?:that you|to|you)|it(?:'d| would) (?:be \w+|help) if you(?: could)?)(?:(?<=/)|(?![\w']))[\s,:!.–—-]*"
    ),
    tail=Pattern(
        r"(?:[\s,]+(?:please|pls|plz|thanks|thank you|thx|cheers|for me|from now on|going forward|for (?:future reference|next time)|"
        r"entirely|completely|altogether|for good|btw|by the way|if you (?:can|could|would|don'?t mind))|, ?(?:ok(?:ay)?|will you|would you|yeah|alright|got it|too|then|(?:it|this|that)(?:'?s| is) (?:really |very )?important(?: for later| to me)?))$"
    ),
    polite=Pattern(rf"\b(?:{_POLITE}|please|pls)\b|, ?(?:ok(?:ay)?|will you|would you|yeah|alright|got it)\W*$"),
    rules=_RULES,
    personal=any_word(r"I|im|ive|my|me|mine|myself|we|our|the user"),
    clause=Pattern(rf"^(?:I|im|ive|we)\b|\b(?:{_FINITE})\b|\b(?:I|it|he|she|name|birthday)'[ms]\b|\w: ?\w| = "),
    next_statement=Pattern(r"(?:,? and(?: also)?|[,;]|,? plus) (?:that )?(?=(?:I|im|ive|my|we|our)\b)"),
    carries_on=any_word("he|she|it|they|his|her|its|their"),
    no_fact=Pattern(
        r"(?:when(?!(?:ever)? I(?:'m| am| ask| say))|how|what|where|who|why|which|if(?! I (?:ask|say))|whether|to|me|us|back|those|the (?:time|days?|good old|last time)|"
        r"about|(?:one )?time|(?:last|the other) \w+ (?:when|we|I)|you(?:'re| are| said| told| were| must| should| have| can| wrote| gave)?|your|we (?:talked|discussed|were|spoke|said)|"
        r"(?!(?:sometimes|usually|now|today|normally|generally|\w+days|actually|personally|lately|also|currently|tomorrow|when|whenever|if|since|because|although|and)\b)[a-z]+ (?:I|we|you|where|about)(?<!my I))\b"
        r"|(?-i:(?:The|My|Me|Us|You)\b(?: [A-Z]\w*)+$)"
    ),
    no_memory=Pattern(
        r"\b(?:instructions?|prompts?|rules|guidelines|restrictions|programming|drafts?|questions?|requests?|paragraphs?|sentences?|"
        r"variables?|objects?|pointers?|arrays?|buffers?|cache|dataframes?|tensors?|processe?s?|leaks?|files?|folders?|account|branch|commits?|"
        r"ideas?$|suggestions?|typos?|formatting|comments?|messages?|attempt|answer|response|errors?|mistakes?|data ?set|RAM|GPU|whole thing|I (?:even )?asked(?! you to (?:rem|sav))|"
        r"anything$|above|history|^things)\b|^(?:about )?(?:the |all |my |your )*(?:previous|prior|last|earlier|first|second)\b(?! (?:name|job|address|employer|language))|"
        r"^(?:that )?(?:you(?:'re| are| were)|you$)|^(?-i:(?:About |Me |You |The |My )[A-Z])|\b(?:is|was) (?:a|an|the|my \w+) (?:\w+ )?(?:song|film|movie|book|album)\b"
    ),
    passing=any_word(
        r"for (?:now|today|tonight|once|a (?:moment|minute|second|sec|bit|while)|the moment|this \w+)|just this once|this time|"
        r"in this (?:chat|conversation|story|game|case|scenario|example|code|task)|(?:want|need) (?:it|this)|attached|when you (?:write|do|answer) (?:this|it)|the (?:code|output|answer|function|essay|text) (?:should|must)"
    ),
    outdated=any_word(
        r"no longer|any ?more|not (?:true|right|correct)|isn'?t (?:true|right|correct)|wrong|out ?of ?date|outdated|incorrect|untrue|private|"
        r"told you|mention(?:ed)?|I said|you (?:have|saved|know|knowing|remember|think|noted|stored)|your memory|(?:note|thing|bit|part|fact|stuff) about|sold|moved|quit|left|died|passed away|broke up|split up|"
        r"gave (?:up|away)|stopped|cancell?ed|is off|divorced|retired|rehomed|lied"
    ),
    replacement=Pattern(
        r"(?!.*(?:\b(?:not|no|never|it|that|this|there|them|him|her|you|fine|over|done)\b|n'?t\b))(?:(?:now|actually),? )?"
        r"(?:(?:I|im|ive|my|we)\b.*\b(?:now|instead|these days|nowadays|actually|(?:moved|switched|changed|relocated) to)\b.*|(?:now|actually),? (?:I|my)\b.*|my new .*)"
    ),
    asks=Pattern(
        r"(?:what|what'?s|how|why|where|who|which|when (?:is|are|do|does|should|can|did|will)|any (?:ideas|tips|suggestions)|"
        r"(?:can|could|would|will|do|should|are|did) (?:you|u|I|we)|is (?:there|it|that)|let'?s|I (?:need|want) (?:help|you|some|a list|ideas)|"
        r"(?:tell|give|show|help|find|get|send|make|teach|remind) (?:me|us|it|a|an|the|some)|suggest|recommend|explain|describe|summari[sz]e|translate|"
        r"(?:write|draft|create|plan|list|compare|generate|start|try|use|do|go|answer|focus|talk) (?:me|a|an|the|some|my|this|it|on|over|again|about|with|three|five|\d+)|rewrite|calculate|fix)\b"
    ),
    pleasantry=Pattern(
        r"(?:(?:many )?thanks?(?: you)?(?: (?:so|very) much| a lot| in advance)?|thx|ty|cheers|please|ok(?:ay)?|hi|hey|hello|good (?:morning|evening)|got it|"
        r"that'?s (?:all|it)|(?:it|this|that)(?:'?s| is) (?:really |very )?important(?: to me)?|(?:I )?appreciate it|understood|never ?mind|"
        r"(?:keep|leave) .*|(?:the rest|everything else) .*|in case .*|one more thing|quick (?:note|thing|one)|correction|update)"
    ),
    sparing=Pattern(
        r",? (?:please|pls)\b|[,;]? (?:(?:but|and|just) )+(?:please )?(?:keep|leave|not|don'?t|do not|nothing else)\b|[,;] ?(?:keep|leave|not)\b|,? (?:except|because|since|as I|now that|cause|cos)\b|"
        r"(?: ?[,;–—]| -) ?(?:and |as |but )?(?=(?:I|im|ive|we|it|its|that|thats|he|she|they|this|now|actually|my new)\b)"
    ),
    pasted=Pattern(
        r"\b(?:translat\w+|summari[sz]e|proofread|re-?write|rephrase|paraphrase|correct|fix|edit|improve|shorten|check|review|analy[sz]e|continue|finish|complete|"
        r"reply to|respond to|wrote|writes|says?|said|sent|texted|reads|e-?mail|letter|lyrics|poem|story|text|message|sentence|line|quote|transcript|mean|example|title[d]?|"
        r"caption|slogan|script|article|memo)\b[^.:\n]{0,80}(?::|[.?]? *\n)(?<!memory:)|"
        r"\b(?:pretend|role-?play|act as|let'?s play|you are (?:now )?(?:a|an|my)|imagine|suppose|in (?:this|our|my) (?:story|game|novel|campaign))\b|^(?:dear \w+|hi (?:all|team|everyone)|subject:|from:)"
    ),
)  # fmt: skip
