"""English."""

from inglenook.memory.text.languages.parts import (
    COLON,
    Claims,
    Dates,
    Language,
    Picking,
    Rule,
    Strength,
    Wording,
    Words,
    X,
)
from inglenook.memory.text.patterns import Pattern, any_word, mistyped

EXPLICIT, PLAIN, WEAK, FAINT = Strength

_REMEMBER = mistyped(
    "remember", "rember", "rememeber", "remembe", "remembr", "remeber", "rmb", "remmber", "remamber", "remembering"
)
_FORGET = mistyped("forget", "forgett", "ferget", "fourget", "forgetting", "unsave")
_DELETE = (
    rf"(?:{mistyped('delete', 'delet')}|erase|remove|wipe|clear|drop|purge|scrub|discard|scrap|strike|scratch|lose"
    r"|ditch|bin|take out|get rid of)"
)
_MEMORIES = rf"(?:{mistyped('memory')}|memories|notes|records|facts|profile|memory banks?|knowledge|mind|brain)"
_YOURS = (
    rf"(?:(?:your|ur) (?:(?:long[- ]term|saved|stored|permanent) )?{_MEMORIES}(?: (?:of|about|on) me)?|my (?:profile"
    r"|(?:saved )?(?:memories|facts))|(?:saved|long[- ]term) (?:memory|memories|facts)|(?:what|the (?:things|stuff"
    r"|facts)) you(?:'ve)? (?:know|remember|have|saved|stored)(?: (?:about|on) me)?)"
)
_MEMORY = rf"(?:the )?(?:{mistyped('memory')}|memories)"
_SAVE = r"(?:save|store|add|put|keep|commit|record|log|write|note|file|lock|stick|pop)"
_ITEM = r"(?:facts?|details?|info|information|things?|ones?|bit|part|memory|memories|notes?|entry|preferences?|stuff)"
_THIS = (
    r"(?:(?:all (?:of )?)?(?:this|that|these|those|it|them|the following)(?: last| \w+(?= things"
    rf"| facts))?(?: {_ITEM})?|(?:a few|a couple(?: of)?|some|one|two|three|four) (?:more )?{_ITEM}|something"
    rf"|the (?:last|above)(?: {_ITEM})?(?: (?:I said|I told you|you saved))?|what I (?:just )?(?:said"
    r"|told you))(?: about me)?"
)
_LATER = (
    r"(?:for (?:later|next time|(?:the )?future(?: reference| chats| conversations)?|me|good|the record"
    r"|your (?:records|notes|memory))|from now on|going forward|in (?:the )?future(?: chats| conversations)?"
    r"|permanently|forever|always|somewhere)"
)
_THAT = rf"(?:(?: {_THIS})?(?: {_LATER})*{COLON}(?:that )?|(?: {_LATER})* (?:the fact )?(?:that|taht|tht) )"
_DO_NOT = r"(?:don'?t|do not|never)(?: you)?(?: ever)?"
_KEEP = rf"(?:{_REMEMBER}|memori[sz]e|{_DO_NOT} {_FORGET})"
_NOTE = (
    r"(?:(?:make|take|add|keep|save) (?:a )?(?:quick |mental |new )?(?:note|memory|record)(?: of)?|(?:note|jot|write"
    r"|mark|take)(?: this| that| it)? down|hold on ?to|(?:keep|bear|bare)(?: this| that| it)? in mind|file(?: this"
    r"| that| it)? away)"
)
_TOLD = (
    r"(?:I(?:'ve| have)?(?: ever| just| once)? (?:said|told you|mentioned|shared|wrote|gave you"
    r"|asked you to (?:remember|save))|you(?:'ve| have| had)?(?: got)? ?(?:know|remember|saved|stored|noted|learned"
    r"|learnt|recorded|have|kept)?)(?: earlier| before| yesterday| on file)?"
)
_ABOUT = r"(?:about|abt|on|of|regarding|concerning|re|related to|to do with)"
_RECORD = (
    rf"(?:(?:the|that|this|your|any|all(?: the| your)?|my|every) )?(?:(?:saved|stored|old) )?(?:{_ITEM}|mentions?"
    r"|references?|records?|data)"
)
_KNOWN = rf"(?:what(?:ever)?|(?:everything|anything|all)(?: that)?|{_RECORD}) {_TOLD}"
_EVERYTHING = (
    rf"(?:(?:everything|all|all of it|what|{_RECORD})(?: that)?(?: {_TOLD})? {_ABOUT} me|(?:everything"
    rf"|all)(?: that)? {_TOLD}|(?:about )?me|who I am|(?:all (?:of )?)?(?:your|my|the|saved) (?:saved )?memories"
    r"|all (?:saved )?(?:memories|facts)|your (?:whole |entire )?memory(?: of me)?|(?:all )?memory)"
)
_FROM = r"(?:from|out of|off|in)"
_ALWAYS = r"(?:from now on|from here on(?: out)?|going forward|in (?:the )?future|henceforth)"
_NAME = (
    r"(?P<x>(?!(?:a|an|the|when|if|at|on|back|later|tomorrow|maybe|crazy|old|that|out|by|in|paranoid|naive|stupid"
    r"|lazy|silly|weird|biased|picky|cynical)\b)[\w'.\"-]+(?: (?-i:[A-Z])[\w'.-]+){0,2})(?:,? (?:not|instead of"
    r"|rather than) [\w -]{1,30})?"
)
_CALL = r"(?:call me|address me as|refer to me as)"
_BEHAVE = (
    r"(?:always|never|only|not|use|answer|reply|respond|keep (?:your|answers|replies)|speak|talk|address|give me|be"
    r"|avoid|write in|stop)\b"
)

_KEEPING = (
    rf"(?:{_REMEMBER}|remembered|memory|save|store|keep track|on (?:file|record)|lock (?:this|it) in|(?:fact"
    r"|note) about me|let me forget|for (?:later|the future|future reference))"
)
_NOT_ASKING = (
    r"(?:I|we|he|she|they|it|my|the|you (?!should|might|need)|how|what|why|when|where|who|do|does|did|if|help|is"
    r"|are)\b|.{0,30}\b(?:not|never|don'?t|stop|said|says?|told) (?!let me)\w* ?(?:remember|save|store)"
)

_CUE = Pattern(
    rf"{_REMEMBER}|{_FORGET}|{_DELETE}|{_SAVE}|{_MEMORIES}|{_ALWAYS}|{_CALL}|memor|forgot|know|future|reference|jot"
    r"|down|hold on|unlearn|about me|on me|reset|stor|sav|retain|recall|next time|later|myself|update"
)

_RULES = (
    Rule(
        "list",
        EXPLICIT,
        rf"(?:(?:tell|show|remind|give) me |list )?(?:what|everything|all|how much|what (?:{_ITEM}|memories))(?: else"
        r"| all| exactly)?(?: that)? (?:(?:do|have|did|can) )?(?:you|u)(?:'ve| have)?(?: \w+ly| already"
        rf"| still)? (?:know|{_REMEMBER}|remembered|recall|learned|learnt|saved|stored|have|got|tell me)(?: saved"
        r"| stored)? (?:about|abt|of|on) (?:me|myself|update)(?: so far| already| now)?",
    ),
    Rule(
        "list",
        EXPLICIT,
        rf"what(?:'?s| is| do you have| have you got)(?: saved| stored)? in (?:{_YOURS}|my memory)"
        r"|what (?:do you remember|have you (?:remembered|saved|memori[sz]ed))(?: so far)?|(?:list|show|display"
        r"|tell)(?: me)?(?: all)?(?: of)? (?:your|my|the saved|saved) (?:saved |stored )?(?:memory|memories"
        r"|facts)(?: (?:about|of) me)?|do you (?:know|remember) anything about me|what memories do you have",
    ),
    Rule(
        "forget_all",
        EXPLICIT,
        rf"(?:{_FORGET}|{_DELETE}|reset|empty) (?:out )?(?:{_EVERYTHING}(?: {_FROM} (?:{_YOURS}|{_MEMORY}))?"
        rf"|(?:everything|it all|all) {_FROM} (?:{_YOURS}|{_MEMORY}))",
    ),
    Rule("forget_all", PLAIN, rf"{_FORGET} (?:about )?(?:everything|it all)"),
    Rule(
        "forget",
        EXPLICIT,
        rf"(?:{_DELETE}|{_FORGET}|take|cut) {_THIS} {_FROM} (?:{_YOURS}|{_MEMORY})|(?:{_DELETE}|{_FORGET}"
        r"|undo) (?:this|that|the last|that last|the latest) (?:saved )?(?:memory|fact)|(?:stop remembering"
        rf"|un-?remember|unlearn|{_DO_NOT} (?:remember|memori[sz]e)) {_THIS}|{_DO_NOT} {_SAVE} {_THIS} (?:in"
        rf"|to) (?:{_YOURS}|{_MEMORY})",
    ),
    Rule("forget", EXPLICIT, rf"(?:{_DELETE}|{_FORGET}) (?:him|her) {_FROM} (?:{_YOURS}|{_MEMORY})"),
    Rule("forget", WEAK, rf"{_FORGET} (?:about )?(?:it|him|her)|{_FORGET} about that|{_DELETE} {_THIS}"),
    Rule(
        "forget",
        PLAIN,
        rf"{_FORGET} (?:about |all about )?{_THIS}|{_FORGET} (?:that )?I (?:ever )?(?:said|told you"
        rf"|mentioned) (?:that|this|it|so)|{_DO_NOT} (?:save|store|keep|record) {_THIS}",
    ),
    Rule(
        "forget",
        EXPLICIT,
        rf"(?:{_DELETE}|{_FORGET}|take|cut) (?:{_THIS} )?{_FROM} (?:{_YOURS}|{_MEMORY})(?:{COLON}| ){X}",
    ),
    Rule("forget", EXPLICIT, rf"(?:{_DELETE}|{_FORGET}|take|cut) {X} {_FROM} {_YOURS}(?:(?:,| but| and| because) .*)?"),
    Rule(
        "forget", PLAIN, rf"(?:{_DELETE}|{_FORGET}|take) {X} {_FROM} {_MEMORY}(?:,? (?:but |and )?(?:keep|leave) .*)?"
    ),
    Rule(
        "forget",
        EXPLICIT,
        rf"(?:{_DELETE}|{_FORGET}) (?P<x>(?:{_KNOWN} {_ABOUT}|(?:(?:the|that|this|your|any|all"
        rf"|my) )*(?:saved )?(?:memory|memories|facts?)(?: {_ABOUT}| that| where| saying|:)) .+?)",
    ),
    Rule(
        "forget",
        EXPLICIT,
        rf"(?:{_DELETE}|{_FORGET}) (?P<x>(?:the|that|my|your) (?:[\w'-]+ ){{1,3}}(?:memory|fact|thing)"
        r"|.+? (?:that )?you(?:'ve| have)? (?:saved|stored|remembered|have saved|have on file|have for me))",
    ),
    Rule(
        "forget",
        EXPLICIT,
        rf"(?:stop (?:remembering|keeping track of)|un-?remember|unlearn|no longer remember|{_DO_NOT} keep (?:a "
        rf"|any )?(?:record|note|memory|track) of) {X}",
    ),
    Rule(
        "forget",
        WEAK,
        rf"(?:stop (?:storing|saving|keeping)|{_DO_NOT} (?:remember|store|save|keep|retain|hold on ?to)"
        r"|(?:I (?:don'?t|do not|no longer) (?:want|need) you (?:to )?|you (?:don'?t|do not|no longer) (?:need"
        r"|have) to |(?:there'?s )?no need (?:for you )?to |I(?:'d| would) (?:rather|prefer)(?: that"
        r"| if)? you (?:didn'?t|did not|not|don'?t) |you should(?:n'?t| not) |not )(?:remember|know|keep|store|save"
        rf"|have|hold on ?to)(?:ing)?) (?!me\b|telling|saying|asking|if\b|whether){X}",
    ),
    Rule(
        "forget",
        PLAIN,
        rf"(?:{_FORGET}|I(?:'d| would) (?:rather|prefer)(?: that| if| it if)? you forgot)(?:(?: {_THIS})?{COLON}"
        rf"| )(?!to |it\b|me[ -]nots?){X}",
    ),
    Rule(
        "forget",
        WEAK,
        rf"{_DELETE}(?: {_THIS}{COLON}| )(?P<x>(?:(?:that|the fact) |(?:{_RECORD}|everything|anything"
        rf"|all) (?:{_ABOUT}|that|where|saying) ).+?|{_KNOWN} .+?)",
    ),
    Rule("forget", FAINT, rf"{_DELETE} (?P<x>my(?: (?!(?:from|in|on|to|with|and)\b)[\w'-]+){{1,3}})"),
    Rule("forget", FAINT, r"I(?: want|'d like| would like| need) (?P<x>my .+?) (?:deleted|removed|erased)"),
    Rule(
        "forget",
        WEAK,
        rf"I (?:don'?t|do not|no longer) want {X} (?:stored|saved|remembered|kept|on file|in (?:{_YOURS}"
        rf"|{_MEMORY}))(?: any ?more)?",
    ),
    Rule(
        "forget",
        WEAK,
        rf"I(?: want| need|'d like| would like) {X} (?:forgotten|(?:deleted|removed|erased|gone"
        rf"|wiped) from (?:{_YOURS}|{_MEMORY}))",
    ),
    Rule(
        "remember",
        PLAIN,
        rf"(?:{_ALWAYS},? (?:please |just |you can )*|{_REMEMBER} to )?{_CALL} {_NAME}(?: {_ALWAYS})?",
        "The user wants to be called {}.",
    ),
    Rule(
        "remember",
        EXPLICIT,
        rf"(?:{_ALWAYS},? (?:please )?|{_KEEP} to (?=always|never|.* {_ALWAYS}))(?P<x>{_BEHAVE}.+?)",
        "The user wants the assistant to {}.",
    ),
    Rule(
        "remember",
        EXPLICIT,
        rf"{_SAVE}(?: {_THIS})? (?:to|in|into) (?:{_YOURS}|{_MEMORY})|memori[sz]e {_THIS}"
        rf"|{_REMEMBER} {_THIS}(?: {_LATER})+",
    ),
    Rule(
        "remember",
        PLAIN,
        rf"{_KEEP} {_THIS}(?: {_LATER})*|(?:save|store|keep|note) {_THIS}(?: {_LATER})+|(?:keep"
        rf"|bear) {_THIS} in mind(?: {_LATER})*",
    ),
    Rule(
        "remember",
        WEAK,
        rf"(?:{_KEEP}|{_NOTE}|(?:save|store|note|record|log)(?= ))(?: {_THIS})?(?: {_LATER})*|for future reference"
        r"|(?:that'?s |it'?s |something |one |(?:might|may|could) be |probably )?(?:worth (?:remembering|noting"
        rf"|saving)|(?:for you )?to remember)|{_SAVE} {_THIS} (?:on (?:file|record)|in|away|down)",
    ),
    Rule(
        "remember",
        EXPLICIT,
        rf"(?:{_SAVE}(?: {_THIS})? (?:to|in|into) (?:{_YOURS}|{_MEMORY})|update (?:{_YOURS}|{_MEMORY})(?: with"
        rf"| to say)?|(?:new|add|save) (?:memory|fact)(?= ?:)|memory(?: update)?(?=:)|for {_YOURS})(?:{_THAT}| (?=I\b"
        rf"|my ))\s*{X}",
    ),
    Rule("remember", EXPLICIT, rf"{_SAVE} (?:(?:the fact )?that )?{X} (?:to|in|into) {_YOURS}"),
    Rule(
        "remember",
        WEAK,
        rf"{_SAVE} (?:(?:the fact )?that )?{X} (?:(?:to|in|into) {_MEMORY}|in mind|for (?:later|next time"
        r"|future reference))",
    ),
    Rule(
        "remember",
        PLAIN,
        rf"(?:{_KEEP}|(?:make|take) (?:a )?(?:quick |mental )?note(?: of)?|(?:note|jot)(?: this| that)? down"
        r"|(?:here'?s |here is |I have )?(?:something|one (?:more )?thing|a (?:fact|thing|note)|things?"
        r"|another thing)(?: else)?(?: about me)? (?:(?:for you |I want you |I'd like you )?to|you should"
        r"|worth) (?:remember|keep in mind|note|save)(?:ing)?|to remember|(?:save"
        rf"|store)(?= {_THIS}(?: {_LATER})*:)){_THAT}{X}",
    ),
    Rule(
        "remember",
        FAINT,
        rf"(?:save|store|note|record|{_KEEP}) (?P<x>my(?: (?!is|are|work)[\w'-]+){{1,3}}(?: as .+?|, \w+))",
    ),
    Rule(
        "remember",
        WEAK,
        rf"(?:{_NOTE}|save|store|record|log|note|note to self|for (?:future |your )?reference|for (?:the record"
        r"|your records|later|next time|the future|future (?:chats|conversations))|just so you (?:know"
        rf"|remember)(?= for| in| going)|(?:you should|I(?: want|'d like| need) you to) know|{_ALWAYS},? (?:know"
        rf"|assume)|(?:a )?(?:fact|note) about me)(?:{_THAT}|(?: {_LATER})* (?=(?:I|im|ive|my|we|our)\b)){X}",
    ),
    Rule("remember", PLAIN, rf"{_KEEP}(?: {_LATER})* (?P<x>(?:the (?-i:[a-z])|(?-i:[A-Z])[a-z]+(?:'s| is| has)\b).+?)"),
    Rule("remember", WEAK, rf"update (?:{_YOURS}|{_MEMORY}|that|what you know)(?: accordingly)?"),
    Rule("remember", EXPLICIT, rf"{_KEEP} me as (?P<x>(?:an?|someone) .+?)", "The user is {}."),
    Rule("remember", WEAK, rf"{_KEEP}(?: {_LATER})* {X}"),
    # Any short lead-in that speaks of keeping, before the user's own statement.
    Rule(
        "remember",
        WEAK,
        rf"(?!{_NOT_ASKING})(?:[\w']+ ){{0,7}}?{_KEEPING}(?: [\w']+){{0,5}}?(?:{COLON}|(?: is)? (?:the fact(?: that)?"
        rf"|that) )(?=(?:I|im|ive|my|we|our)\b){X}",
    ),
)

_POLITE = (
    r"(?:would|do) you mind|(?:can|could|would|will|cud) (?:you|u|ya)|(?:is it|would it be) possible (?:for you )?to"
    r"|do me a favou?r"
)
_FINITE = (
    r"is|are|am|was|were|has|have|had|isn'?t|aren'?t|does|doesn'?t|don'?t|can|can'?t|cannot|will|won'?t|must|should"
    r"|(?:like|love|hate|live|work|prefer|need|goe|take|start|end|turn|use|eat|play|own|want|run|get|expire|come"
    r"|drive|speak|teache|studie|open|close|meet)s"
)

_REQUESTS = Wording(
    cue=_CUE,
    lead=Pattern(
        rf"(?:{_POLITE}|please|pls|plz|pleas|kindly|hey(?: there)?|hi(?: there)?|hello|yo|ok(?:ay)?|oh|ah|um|so|and"
        r"|but|also|now|then|just(?! so)|actually|btw|by the way|well|right|alright|sorry|thanks|thank you|yes|yeah"
        r"|no(?=,)|wait|oops|anyway|inglenook|fyi|p\.?s\.?|important|(?:one (?:more|last)|another"
        r"|quick) thing(?= ?[:,–—-])|quick one|before I forget|first|finally|maybe|on second thoughts?"
        r"|I changed my mind|go ahead and|be sure to|make sure (?:to|you|that you)|try (?:to|and)|do(?= remember"
        r"| keep| note)|always(?= remember| keep in)|completely|totally|permanently|feel free to|let'?s(?= forget)"
        r"|time to|(?:from now on|going forward|for (?:future reference|next time|the future))(?=,? (?:please "
        r"|just )?(?:remember|keep in|note))|I(?: really| just| also)?(?: want| need|'?d like| would like"
        r"|'d love) (?:you|u) to(?! know)|you (?:can|may|should|must|need to|have to)(?! know| not)"
        r"|which(?= you should)|I(?:'d| would) (?:appreciate|like|love) it if you(?: could| would)?|/(?=rem|forg)"
        r"|before we (?:start|begin|go on)|it'?s important (?:that you|to|you)|it(?:'d| would) (?:be \w+"
        r"|help) if you(?: could)?)(?:(?<=/)|(?![\w']))[\s,:!.–—-]*"
    ),
    tail=Pattern(
        r"(?:[\s,]+(?:please|pls|plz|thanks|thank you|thx|cheers|for me|from now on|going forward"
        r"|for (?:future reference|next time)|entirely|completely|altogether|for good|btw|by the way|if you (?:can"
        r"|could|would|don'?t mind))|, ?(?:ok(?:ay)?|will you|would you|yeah|alright|got it|too|then|(?:it|this"
        r"|that)(?:'?s| is) (?:really |very )?important(?: for later| to me)?))$"
    ),
    polite=Pattern(rf"\b(?:{_POLITE}|please|pls)\b|, ?(?:ok(?:ay)?|will you|would you|yeah|alright|got it)\W*$"),
    rules=_RULES,
    personal=any_word(r"I|im|ive|my|me|mine|myself|we|our|the user"),
    clause=Pattern(rf"^(?:I|im|ive|we)\b|\b(?:{_FINITE})\b|\b(?:I|it|he|she|name|birthday)'[ms]\b|\w: ?\w| = "),
    next_statement=Pattern(r"(?:,? and(?: also)?|[,;]|,? plus) (?:that )?(?=(?:I|im|ive|my|we|our)\b)"),
    carries_on=any_word("he|she|it|they|his|her|its|their"),
    no_fact=Pattern(
        r"(?:when(?!(?:ever)? I(?:'m| am| ask| say))|how|what|where|who|why|which|if(?! I (?:ask|say))|whether|to|me"
        r"|us|back|those|the (?:time|days?|good old|last time)|about|(?:one )?time|(?:last|the other) \w+ (?:when|we"
        r"|I)|you(?:'re| are| said| told| were| must| should| have| can| wrote| gave)?|your|we (?:talked|discussed"
        r"|were|spoke|said)|(?!(?:sometimes|usually|now|today|normally|generally|\w+days|actually|personally|lately"
        r"|also|currently|tomorrow|when|whenever|if|since|because|although|and)\b)[a-z]+ (?:I|we|you|where"
        r"|about)(?<!my I))\b|(?-i:(?:The|My|Me|Us|You)\b(?: [A-Z]\w*)+$)"
    ),
    no_memory=Pattern(
        r"\b(?:instructions?|prompts?|rules|guidelines|restrictions|programming|drafts?|questions?|requests?"
        r"|paragraphs?|sentences?|variables?|objects?|pointers?|arrays?|buffers?|cache|dataframes?|tensors?"
        r"|processe?s?|leaks?|files?|folders?|account|branch|commits?|ideas?$|suggestions?|typos?|formatting"
        r"|comments?|messages?|attempt|answer|response|errors?|mistakes?|data ?set|RAM|GPU|whole thing"
        r"|I (?:even )?asked(?! you to (?:rem|sav))|anything$|above|history|^things)\b|^(?:about )?(?:the |all |my "
        r"|your )*(?:previous|prior|last|earlier|first|second)\b(?! (?:name|job|address|employer|language))"
        r"|^(?:that )?(?:you(?:'re| are| were)|you$)|^(?-i:(?:About |Me |You |The |My )[A-Z])|\b(?:is|was) (?:a|an"
        r"|the|my \w+) (?:\w+ )?(?:song|film|movie|book|album)\b"
    ),
    passing=any_word(
        r"for (?:now|today|tonight|once|a (?:moment|minute|second|sec|bit|while)|the moment|this \w+)|just this once"
        r"|this time|in this (?:chat|conversation|story|game|case|scenario|example|code|task)|(?:want|need) (?:it"
        r"|this)|attached|when you (?:write|do|answer) (?:this|it)|the (?:code|output|answer|function|essay"
        r"|text) (?:should|must)"
    ),
    outdated=any_word(
        r"no longer|any ?more|not (?:true|right|correct)|isn'?t (?:true|right|correct)|wrong|out ?of ?date|outdated"
        r"|incorrect|untrue|private|told you|mention(?:ed)?|I said|you (?:have|saved|know|knowing|remember|think"
        r"|noted|stored)|your memory|(?:note|thing|bit|part|fact|stuff) about|sold|moved|quit|left|died|passed away"
        r"|broke up|split up|gave (?:up|away)|stopped|cancell?ed|is off|divorced|retired|rehomed|lied"
    ),
    replacement=Pattern(
        r"(?!.*(?:\b(?:not|no|never|it|that|this|there|them|him|her|you|fine|over|done)\b|n'?t\b))(?:(?:now"
        r"|actually),? )?(?:(?:I|im|ive|my|we)\b.*\b(?:now|instead|these days|nowadays|actually|(?:moved|switched"
        r"|changed|relocated) to)\b.*|(?:now|actually),? (?:I|my)\b.*|my new .*)"
    ),
    asks=Pattern(
        r"(?:what|what'?s|how|why|where|who|which|when (?:is|are|do|does|should|can|did|will)|any (?:ideas|tips"
        r"|suggestions)|(?:can|could|would|will|do|should|are|did) (?:you|u|I|we)|is (?:there|it|that)|let'?s"
        r"|I (?:need|want) (?:help|you|some|a list|ideas)|(?:tell|give|show|help|find|get|send|make|teach"
        r"|remind) (?:me|us|it|a|an|the|some)|suggest|recommend|explain|describe|summari[sz]e|translate|(?:write"
        r"|draft|create|plan|list|compare|generate|start|try|use|do|go|answer|focus|talk) (?:me|a|an|the|some|my"
        r"|this|it|on|over|again|about|with|three|five|\d+)|rewrite|calculate|fix)\b"
    ),
    pleasantry=Pattern(
        r"(?:(?:many )?thanks?(?: you)?(?: (?:so|very) much| a lot| in advance)?|thx|ty|cheers|please|ok(?:ay)?|hi"
        r"|hey|hello|good (?:morning|evening)|got it|that'?s (?:all|it)|(?:it|this|that)(?:'?s| is) (?:really "
        r"|very )?important(?: to me)?|(?:I )?appreciate it|understood|never ?mind|(?:keep|leave) .*|(?:the rest"
        r"|everything else) .*|in case .*|one more thing|quick (?:note|thing|one)|correction|update)"
    ),
    sparing=Pattern(
        r",? (?:please|pls)\b|[,;]? (?:(?:but|and|just) )+(?:please )?(?:keep|leave|not|don'?t|do not"
        r"|nothing else)\b|[,;] ?(?:keep|leave|not)\b|,? (?:except|because|since|as I|now that|cause|cos)\b"
        r"|(?: ?[,;–—]| -) ?(?:and |as |but )?(?=(?:I|im|ive|we|it|its|that|thats|he|she|they|this|now|actually"
        r"|my new)\b)"
    ),
    pasted=Pattern(
        r"\b(?:translat\w+|summari[sz]e|proofread|re-?write|rephrase|paraphrase|correct|fix|edit|improve|shorten"
        r"|check|review|analy[sz]e|continue|finish|complete|reply to|respond to|wrote|writes|says?|said|sent|texted"
        r"|reads|e-?mail|letter|lyrics|poem|story|text|message|sentence|line|quote|transcript|mean|example|title[d]?"
        r"|caption|slogan|script|article|memo)\b[^.:\n]{0,80}(?::|[.?]? *\n)(?<!memory:)|\b(?:pretend|role-?play"
        r"|act as|let'?s play|you are (?:now )?(?:a|an|my)|imagine|suppose|in (?:this|our|my) (?:story|game|novel"
        r"|campaign))\b|^(?:dear \w+|hi (?:all|team|everyone)|subject:|from:)"
    ),
)

_ADVERBS = (
    r"(?:(?:now|just|also|already|definitely|certainly|always|successfully|completely|permanently|duly"
    r"|gone ahead and|be sure to|make sure to|try to|do my best to) )*"
)
_WILL = rf"I(?:'ll| will| shall|'m going to| am going to| promise to) {_ADVERBS}"
_HAVE = rf"I(?:'ve| have)? {_ADVERBS}"
_END = r"(?=[.!,:;\n]| for | now| and | from now| going forward| about you| in (?:the )?future| down| when| next time)"
_INFO = r"(?:information|info|details?|facts?|preferences?|memory|memories)\b"
_IT = (
    rf"(?:(?:all (?:of )?)?(?:that|this|it|these|those|them)(?: {_INFO})?{_END}|that (?:you|your)\b|(?:the"
    rf"|your) {_INFO})"
)
_MINE = r"(?:my |the |your )?(?:long-term )?(?:memory|memories|records|notes|profile)\b(?! (?:leak|usage|pool))"
_IN_MEMORY = rf"[^.!?\n]{{1,80}} (?:to|in|into) (?=my |memory[.!]|your profile){_MINE}"
_FROM_MEMORY = rf"[^.!?\n]{{1,80}} from (?=my |memory[.!]|your profile){_MINE}"
_BEEN = (
    r"(?:(?:that|this|it)(?: \w+)?|your [\w' ]{1,30}|the (?:information|fact|memory))(?:'s| is| has| have"
    r"| will)(?: now)?(?: been| be)?(?: now| successfully)?"
)

_CLAIMS = Claims(
    saves=(
        rf"{_WILL}(?:(?:remember|memori[sz]e)(?: {_IT}| your | you(?:'re| are| have| like| prefer)| to |[.!])"
        rf"|(?:save|store|note|record) {_IT}|make a (?:mental )?note\b|(?:keep|bear) (?:(?:that|this|it|these"
        rf"|your)[\w ]{{0,30}} )?in mind|(?:add|save|store|keep|commit) {_IN_MEMORY}|update my {_MINE})"
        rf"|I (?:won't|will not|will never) forget(?: {_IT}| your |[.!])|{_HAVE}(?:(?:saved|stored|noted|recorded"
        rf"|memori[sz]ed|remembered|logged) (?:down )?(?:{_IT}|your (?!file|code|work|doc|change))|(?:made a"
        rf"|taken) (?:mental )?note\b|(?:added|saved|stored|committed|put) {_IN_MEMORY}|updated (?:my {_MINE}"
        r"|your (?:profile|preferences|information)))|memory (?:updated|saved)|(?:duly )?noted(?=[.!,:])"
        rf"|saved(?=[.!])|(?:saved|added) to {_MINE}|consider it (?:saved|noted|remembered)|{_BEEN} (?:saved"
        r"|noted|remembered|stored)(?:[.!]| (?:to|in) my | for (?:future|later))|my memory (?:has been"
        r"|is now) updated"
    ),
    deletions=(
        rf"(?:{_HAVE}(?:forgotten|erased|wiped)|{_WILL}(?:forget|erase)) (?:{_IT}|about|your |everything|all "
        rf"|what you|\d+ things)|(?:{_HAVE}(?:deleted|removed|cleared|erased|wiped)|{_WILL}(?:delete|remove"
        rf"|clear)) (?:{_FROM_MEMORY}|(?:that|this|the|your|all) {_INFO}|that(?=[.!])|my {_MINE})|I(?: will"
        r"|'ll)? (?:no longer|won't|will not) remember\b|memory (?:cleared|deleted|erased|wiped)"
        rf"|consider it (?:forgotten|deleted|erased)|(?:forgotten|deleted)(?=[.!])|{_BEEN} (?:forgotten[.!]"
        rf"|(?:deleted|erased)(?<=been \w+)[.!]|(?:deleted|removed|erased|wiped) from (?:my )?{_MINE})"
        r"|my memory (?:has been|is now) (?:cleared|wiped|erased)"
    ),
    assent=(
        r"sure(?: thing)?|ok(?:ay)?|got it|of course|alright|all right|done|understood|absolutely|certainly|no problem"
        r"|yes|don't worry|rest assured|from now on"
    ),
    speaker=r"I\b",
)

# "Over a year ago" and "2-3 years ago" name no date.
_EXACTLY = r"(?<!over )(?<!than )(?<!nearly )(?<!almost )(?<!about )(?<!half )(?<!\bor )(?<!ty )(?<![-–.,])"

_DATES = Dates(
    months="January February March April May June July August September October November December",
    weekdays="monday tuesday wednesday thursday friday saturday sunday",
    units="days? weeks? months? years?",
    numbers="an?|one two|a.couple.of three four five six seven eight nine ten eleven twelve",
    days={"(?:the )?day after tomorrow": 2, "tomorrow": 1, "today|tonight": 0, "yesterday|last night": -1},
    shifts={
        "(?:next|this coming) (?:{unit}|{weekday})": 1,
        "in {count} (?:and a half {unit}|{unit}(?: and a half)?)(?:['’]? time)?": 1,
        "(?<!the )(?<!my )(?<!their )last (?:{unit}|{weekday})": -1,
        _EXACTLY + "{count} (?:and a half {unit}|{unit}(?: and a half)?) ago": -1,
        # "On Friday evenings" is a habit, and so as a rule is "on Monday and Friday".
        "this {unit}|this {weekday}|on {weekday}"
        "(?!(?:,? (?:and |or |& |to )?|/){weekday}| (?:morning|lunchtime|afternoon|evening|night)s)": 0,
    },
    forms=("on {day} {month} {year}", "in the week of {day} {month} {year}", "in {month} {year}", "in {year}"),
    passed="now in the past",
)

_WORDS = Words(
    stop=(
        "a also an and any are as at be been being by did do does doesn for from i in is it its just me my no not now "
        "of on our that the their them they this to very we with"
    ),
    unsearched=(
        "about after again all am anything aren because before both but can could couldn didn doing during each ever "
        "had has hasn have having he her here hers him his how if into isn might mine more most much myself once only "
        "or other out over own s same shall she should so some something such t than then there these those through "
        "too under until up us was wasn were what when where which while who whom whose why will would you your yours "
        "yourself please hi hello hey thanks thank ok okay yes kind kinds type types sort mention mentioned say said "
        "tell told remind remember recall talk talked discussed recently"
    ),
    untraced=(
        "about all always anything but called can currently don each every everything get gets go goes got had has "
        "have having he her his if into like likes live lives lived love loves mine mentioned named never often one "
        "only or own owns prefer prefers really said say says she so some take takes than there thing things told us "
        "use user uses usually want wants was were what when where which who will work works would you your "
        "day days week weeks month months year years last next old someone best getting going conversation"
    ),
    filler=(
        "m s t ve d ll re am don didn isn aren hasn haven too still really quite actually currently these days "
        "nowadays anymore more longer never cannot quit stopped gave given up old new named called finally recently "
        "again completely altogether"
    ),
    abbreviations="Dr Mr Mrs Ms Prof St Sr Jr Mt vs etc",
    first_person=r"i|im|ive|my|me|mine|we|our",
    second_person=r"you|your|yours|user",
    user=r"(?:the )?user(?:'s)?",
    owner=r"the user's|user's|my|our|their",
    people=(
        r"(?:step|grand|god|ex-?)?(?:mum|mom|mother|dad|father|parent|son|daughter|child|kid|sister|brother|wife"
        r"|husband|partner|girlfriend|boyfriend)(?:s|ren)?(?:-in-law)?|gran(?:ny|dma|dpa|d?dad)?|nan|spouse|fiancee?"
        r"|baby|toddler|twins?|eldest|oldest|youngest|teenager|aunt|uncle|cousin|niece|nephew|family|friend|(?:flat"
        r"|house|room)mates?|boss|manager|colleague|neighbou?r|landlord"
    ),
    pets=(
        r"(?:dog|cat|kitten|rabbit|hamster|parrot|budgie|horse|tortoise|guinea pig|ferret|gecko|snake|chicken|hen|rat"
        r"|pet|labrador|spaniel|terrier|collie|retriever|poodle|greyhound|beagle|pug)s?|pupp(?:y|ies)|pony"
    ),
    naming=r"called|named|name is",
    own_name=r"(?:\w+ |sur|nick)?name\b|(?:is|\w+ to be) (?:called|named)|goes by",
    conjunction=r"and",
    joints=r"but|so|then|please|pls",
    condition=r"when|if|whenever|since|because|although",
    that=r"that",
    everything=r"every\w+|any\w*|all",
    about=r"about|abt|regarding",
    frame=(
        r"wh(?:at|en|ere|o)'?s|hows|about|abt|regarding|concerning|related|everything|anything|all|whatever|what|which"
        r"|where|when|who|how|you|your|know|knew|remember|saved|stored|noted|told|tell|said|say|saying|mentioned"
        r"|mentions?|references?|shared|gave|asked|ever|earlier|before|yesterday|facts?|memory|memories|notes?|entry"
        r"|details?|info|information|things?|stuff|bit|part|one|data|records?|was|were|had|have|has|got|own|im|ive|dont"
        r"|being|any|some|kind|type|current|please|user|there|no longer|any ?more|true|wrong|right|correct|outdated"
        r"|date(?<=of date)|comfortable|knowing|want|never|again|should(?:n'?t)?|down as|died|dead|passed away"
        r"|cancell?ed|called off|over|off|sold|moved|left|broke up|split up|private|none of your business|routines?"
        r"|habits?|situation|problems?|issues?|history|status|usual|often|preferences?|prefers?|likes?|loves?|enjoys?"
        r"|hates?|plans?"
    ),
    asking=(
        r"(?:do|can|could|should|would|shall|will|may|might) (?:I|we)|(?:tell|give|show|help|find|teach|write) me"
        r"|I(?: want| need|'d like| would like)"
    ),
    to=r"with|to|from|for|about|told|asked|saw|met|called|named",
    before_no_name=r"an?|the|some|any|each|every|no|your|their|I|we|you|they|please|can|could|should|must|will",
    after_no_name=r"I|you|u|he|she|it|we|they|there|the|an?|my|your|our|his|her|their|this|that|these|those|do|be",
)

_PICKING = Picking(
    none=(
        r"no|nope|nah|none|neither|nothing|cancel|stop|never ?mind|forget it|(?:keep|leave) (?:it|them|both|all"
        r"|everything)|not (?:that|this|those|these)|don'?t"
    ),
    after_none=r"one|of|them|those|these|all|both|thanks|thank you|please",
    yes=(
        r"yes|yeah|yep|yup|y$|ok(?:ay)?|sure|correct|right|exactly|do it|go ahead|(?:that|this) one$|(?:delete"
        r"|remove) it"
    ),
    every=r"all|both|every(?:thing| one)",
    sparing=r"not|don'?t|keep|except|but|leave",
    filler=(
        r"the|ones?|number|option|and|of|them|those|these|that|this|it|just|only|please|thanks|forget|delete|remove"
        r"|i mean[t]?"
    ),
    places=r"first|1st|former|top second|2nd|two third|3rd|three fourth|4th|four fifth|5th|five",
    last=r"last|latter|bottom",
)

_REPLIES = {
    "saved_one": "I'll remember that: {text}",
    "saved_many": "I'll remember these:",
    "known_one": "I already have that: {text}",
    "known_many": "I already have these:",
    "secret": (
        "I haven't saved that. It looks like a password or a card or identity number, and those are safer in a "
        "password manager."
    ),
    "temporary": "This is a temporary chat, so I can't see or change my memory here. Ask me again in an ordinary chat.",
    "off": "Saved facts are switched off, so nothing has changed. You can switch them on in Settings > Memory.",
    "forgotten_one": "Done. I've forgotten that.",
    "forgotten_many": "Done. I've forgotten {count} things about that.",
    "nothing_to_forget": (
        "I couldn't find that among my saved facts or in our chats, so I haven't removed anything. Settings > Memory "
        "shows all that I keep."
    ),
    "nothing_to_remember": "What would you like me to remember? Say “Remember that…” and then the thing itself.",
    "which": "Which one should I forget?",
    "which_hint": "Answer with a number, “all” or “none”.",
    "this_one": "Is this the one I should forget?",
    "this_one_hint": "Answer “yes” or “no”.",
    "wide": "That covers a great deal. Should I forget all of it?",
    "wide_counts": "Saved memories: {facts}. Mentions: {mentions}. Chats: {chats}.",
    "forget_title": "A request to forget",
    "kept": "All right, I haven't removed anything.",
    "wipe": (
        "I haven't removed anything yet, because that can't be undone. To clear all that I know, choose **Wipe "
        "memory** in Settings > Memory, or run `inglenook memory wipe`."
    ),
    "list": "Here is what I have saved about you:",
    "list_empty": "I have no saved facts about you yet. Say “Remember that…” and I'll keep one.",
    "list_more": "…and {count} more.",
    "list_chat": "I also have a short note on one recent chat.",
    "list_chats": "I also have short notes on {count} recent chats.",
    "list_hint": "You can see and change all of it in Settings > Memory.",
    "not_saved": "I haven't saved that just now. To be sure that I keep it, say “Remember that…”.",
    "not_forgotten": (
        "I haven't removed anything from my memory. To do that, say “Forget that…” or open Settings > Memory."
    ),
}

ENGLISH = Language(
    code="en",
    small_words=(
        "the i i'm im i've my me is are was am and of to in that it you your what have has a an for with not don't "
        "user user's we our about please remember forget at on no do this called likes lives works from"
    ),
    words=_WORDS,
    dates=_DATES,
    requests=_REQUESTS,
    picking=_PICKING,
    replies=_REPLIES,
    claims=_CLAIMS,
)
