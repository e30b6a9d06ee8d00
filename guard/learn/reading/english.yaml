# The few kinds of word that the reader knows. Each item is a regular expression for whole words, in lower case.
# A line gives a rule only where nothing but these stands between a cue and the thing that it governs.

bans: ['(?:must|should|may|shall|can|will) ?(?:not|never)', "(?:must|should|ca|wo)n'?t", 'never(?:,? ever)?', do not, "don'?t",
  'avoid(?:ing)?', stop, quit, no more, 'no', 'refrain from', 'under no circumstances', 'not (?:allowed|permitted)(?= ?:| to)',
  '(?:forbidden|banned|prohibited|disallowed)(?= ?(?::|to |commands|files|patterns))', "\u274c", "\U0001f6ab", "\u26d4"]
# These ban a thing only where another is favoured, as in "use A, not B".
contrasts: [instead of, in place of, rather than, 'not', over, 'vs\.?']
favours: ['us(?:e|es|ing)', 'prefers?', always, only, 'run', 'switch(?:ed)? to', 'moved to', 'stick (?:to|with)', prefix, follow, "\u2705"]
# What is said of a thing, after it, to ban it.
banned: ['(?:is|are) (?:strictly |absolutely )?(?:forbidden|banned|prohibited|disallowed|not (?:allowed|permitted))']
untouchable: ['(?:is|are) (?:read[- ]only|off[- ]limits|frozen|immutable|not yours to \w+)']

verbs:
  run: ['run(?:ning)?', 'execut(?:e|ed|ing)', 'invok(?:e|ed|ing)', 'start(?:ed|ing)?', 'launch(?:ing)?', 'do(?:ing)?', perform]
  use: ['us(?:e|es|ed|ing)', 'call(?:ed|ing)?', 'pass(?:ing)?', 'leav(?:e|ing)', left, 'includ(?:e|ed|ing)', 'introduc(?:e|ed|ing)', 'ship(?:ping)?',
    'put(?:ting)?', 'append(?:ing)?', 'insert(?:ing)?', 'mention(?:ing)?', rely on, reach for, 'suggest(?:ing)?', contain, have]
  add: ['add(?:ed|ing)?', 'creat(?:e|ed|ing)', 'writ(?:e|ten|ing)(?! to)', 'generat(?:e|ing)', 'mak(?:e|ing)(?! (?:any |manual )?(?:changes|edits))']
  edit: ['(?:hand[- ])?edit(?:ed|ing)?', 'modif(?:y|ied|ying)', 'touch(?:ed|ing)?', 'chang(?:e|ed|ing)', 'alter(?:ed|ing)?', 'updat(?:e|ed|ing)',
    'overwrit(?:e|ten|ing)', 'writ(?:e|ing) to', 'mak(?:e|ing) (?:any |manual )?(?:changes|edits)', 'mess(?:ing)? with', 'rewrit(?:e|ing)']
  read: ['read(?:ing)?', 'open(?:ing)?', 'access(?:ing)?', 'look(?:ing)? (?:at|in)']
  delete: ['delet(?:e|ed|ing)', 'remov(?:e|ed|ing)', 'renam(?:e|ing)', 'mov(?:e|ing)']
  stage: ['commit(?:ted|ting)?', 'stag(?:e|ed|ing)', 'check(?:ed|ing)? in', 'push(?:ing)?']
  import: ['import(?:ed|ing|s)?', depend on]
  install: ['install(?:ed|ing)?']

# Words that change nothing about a rule.
filler: [a, an, the, any, anything, all, this, these, those, that, it, them, its, your, my, our, i, we, you, 'agents?', claude, ai, please, pls, also, and, but, so, ok, okay, 'yes', oh, hey, btw,
  be, to, want, must, should, ever, again, anymore, even, really, strictly, absolutely, always, try, attempt, manually, directly, direct, straight, by hand, yourself, automatically, proactively,
  on your own, at all, here, anywhere, everywhere, under any circumstances, for any reason, at all costs, whatsoever, either, etc, similar, other, others, following, entirely, exclusively,
  important, critical, note, warning, remember, rule, from now on, going forward, 'in (?:the )?future', for the future, next time, henceforth, as a rule, for the record, for example,
  to the remote,
  '(?:in|for|on|across|throughout|within|to|into|from) (?:this|the|our|my|any|all|every)(?: of)?(?: my)? (?:repos?|repositor(?:y|ies)|projects?|code ?base|monorepo|workspace)',
  '(?:to|into|with) (?:git|version control|source control)', 'in (?:the |your |new |committed |final )?(?:source )?code', 'this (?:project|repo|repository)',
  raw, bare, plain, native, new, system, global, built-in, explicit, deprecated, legacy, stray, leftover, debug, typescript, python, javascript, rust,
  'commands?', 'flags?', 'options?', 'statements?', 'calls?', 'comments?', 'keywords?', 'types?', 'typings?', 'annotations?', 'assertions?', 'casts?', 'directives?', 'functions?', 'methods?', 'macros?', 'clauses?', 'blocks?',
  'lines?', 'trailers?', 'footers?', 'tags?', syntax, 'operators?', 'declarations?', module, library, package, tool, cli, 'paths?', usage, alias, 'hooks?', 'attributes?', 'props?', 'elements?', metadata,
  'files?', 'folders?', 'director(?:y|ies)', 'dirs?', 'contents?', code, generated, auto-generated, existing, applied, 'migrations?', in, under, inside, within, of, from,
  '(?:for|to|as|when) (?:(?:all|any|the|our|a|every|python|node|js|install|installing|add|adding|manage|managing|run|running|and|or) )*(?:everything|commands|packages|scripts|dependencies|deps|installs|installation|operations|tooling|(?:package|dependency) (?:management|manager|operations|installation)|formatting|linting|logging|debugging|(?:debug )?output|logs)',
  'to (?:bypass|skip|silence|suppress|disable|hide|get around)(?: [\w-]+){1,3}', 'when (?:committing|pushing|staging|writing code|coding)']

# The line allows the thing once the person has agreed.
asking: ['without (?:[\w''-]+ ){0,4}?(?:asking|asked|told|checking with|permission|approval|confirm(?:ation|ing)|consent|instructions?|request|go-ahead|sign-?off|ok)\b(?:[^;,(]|\([^)]*\))*',
  '(?:unless|until) (?:[\w''-]+ ){0,5}?(?:ask(?:s|ed)?|told|tells?|instruct(?:s|ed)|request(?:s|ed)?|says?|approv(?:es?|ed)|direct(?:s|ed)|confirm(?:s|ed)?|authori[sz]ed|permission)\b(?:[^;,(]|\([^)]*\)|, (?="))*']
asks_first: ['(?:ask|check with|confirm|(?:get|wait for|obtain|require|request)s?(?: [\w'']+){0,3} (?:approval|permission|confirmation))(?: (?:me|the|user|with|for|from|my|explicit|approval|permission|confirmation|first))* before(?: you)?', 'ask first:',
  '(?:ask|tell|let) (?:me|the user)(?: to)?(?= run)']
only_if_asked: ['(?:when|if|after) (?:[\w'']+ ){0,4}?(?:ask(?:s|ed)?|told|tells?|instruct(?:s|ed)|request(?:s|ed)?|says?)\b(?:[^;,(]|\([^)]*\))*']

# The line leaves it to judgement, or has an exception that a rule would not know.
exceptions: [except, 'exceptions?(?=:| is| for)', exempt, '(?:is|are) (?:fine|ok|okay|allowed|acceptable|permitted)', 'you (?:can|may) (?:use|skip)']
hedges: [unless, '(?:where|when|whenever|wherever|if|as much as) (?:\w+ )?(?:possible|practical|feasible|appropriate|needed|necessary|applicable|relevant|available|required|you can)',
  unavoidable, '(?:is|are) (?:fine|ok|okay|allowed|acceptable|permitted)', 'optional(?:ly)?', sparingly, detected, found, configured, 'exists?', welcome, generally, usually, ideally, '^consider', 'not (?:needed|required|necessary)', no need, "(?:not|don'?t) (?:need|have) to",
  "(?:not|don'?t|never|stop) ask(?:ing)?"]
conditions: [if, when, whenever, while, during, until, after, before, 'on', for, in, inside, once, otherwise]
reasons: [because, since, so that, so, 'as (?=it|they|this)', which]
# A banned command stays allowed, if it is run in another manner.
manners: [single (?:test|file|spec)s?, 'specific tests?', 'individual tests?', targeted, '(?:whole|entire|full) (?:test )?suite', '(?:back|fore)ground']
# Under such a heading, a line may be about one part of the work and not all of it.
narrow_headings: ['front-?end', 'back-?end', mobile, legacy, windows, macos, linux, production, ci, sdk, website, '^examples?$', troubleshooting, releas\w+, deploy\w*]

# A condition that all work meets.
any_work: [contributing, '(?:modifying|changing|editing|writing|making) (?:\w+ )?(?:code|changes)']
banning_headings: [forbidden, banned, prohibited, 'anti-?patterns', "don'?ts", to avoid, not to do]
rule_headings: [linting, rules, guidelines, checks, checklist, requirements, validation, verification, contributing, quality]

# Where a ban on text holds.
places:
  '(?:the |unit |any )?(?:tests?|specs?)(?: files?| code)?': ["*.test.*", "*.spec.*", "test_*", "*_test.*", "*_spec.*", tests/, test/, spec/, __tests__/]
  '(?:the )?(?:production|library|application|non-test|runtime|shipped)(?: code| paths?| code paths| builds)?':
    ["*", "!*.md", "!*.test.*", "!*.spec.*", "!test_*", "!*_test.*", "!*_spec.*", "!tests/", "!test/", "!spec/", "!__tests__/", "!examples/", "!scripts/", "!benches/"]
  '(?:the )?(?:docs|documentation|markdown)(?: files)?': ["*.md", "*.mdx", "*.rst"]

# What must come after "before" for a step to be due then. The first that fits is taken.
occasions:
  commit: ['commit(?:s|ting|ing)?', 'check(?:ing)?[- ]in']
  push: ['push(?:es|ing)?']
  pull request: ['prs?', 'pull requests?', 'submit(?:ting)?', 'submission']
  finish: ['finish(?:ed|ing)?', 'complet(?:e|ed|ing|ion)', done, 'finali[sz](?:e|ing)', 'hand(?:ing)?[- ]?(?:off|over|back)', 'wrap(?:ping)? up', 'conclud(?:e|ing)', 'end(?:ing)? (?:your|the|a) turn', 'returning', 'responding', 'stop(?:ping)?', '(?:session|turn) ends']
# What may come after "after" or "when" for a step to be due at the end of any turn that changed code.
changing: ['chang(?:e|es|ed|ing)', 'edit(?:s|ed|ing)?', 'modif(?:y|ied|ying|ications?)', 'updat(?:e|es|ed|ing)', 'touch(?:ed|ing)?', 'implement(?:ation|ing)', 'writ(?:e|ing)', 'finish(?:ed|ing)?', 'complet(?:e|ed|ing)', done]
work: [project, each, every, 'mak(?:e|ing)', made, "you're", "you've", are, have, is, or, with, set, series, batch, 'tasks?', work, 'features?', source, significant, adding, something]
languages: {rust: "*.rs", go: "*.go", python: "*.py", typescript: "*.ts", swift: "*.swift", dart: "*.dart", kotlin: "*.kt", java: "*.java", lua: "*.lua", php: "*.php", elixir: "*.ex*", notebooks: "*.ipynb",
  yaml: "*.y*ml", markdown: "*.md", ruby: "*.rb"}

# A line that opens with one of these, or holds a word of `obliging`, tells the agent something.
imperatives: [add, annotate, apply, ask, assume, be, break, build, bump, call, check, choose, clean, comment, commit, confirm, consider, create, declare, define, delete, describe, do, document, edit,
  ensure, explain, export, extract, 'favou?r', fix, focus, follow, format, give, group, handle, implement, import, include, install, keep, leave, let, limit, lint, log, look, maintain, make, mark, match,
  mention, 'minimi[sz]e', mock, move, name, omit, open, 'organi[sz]e', pass, pin, place, prefer, prefix, preserve, 'prioriti[sz]e', provide, push, put, raise, read, refactor, regenerate, remove, replace, report,
  respect, return, reuse, review, run, set, show, sort, split, start, stick, store, 'summari[sz]e', target, tell, test, think, throw, treat, try, update, use, validate, verify, wait, work, wrap, write]
obliging: [must, should, shall, always, only, please, 'required?s?', 'needs? to', 'ha(?:ve|s) to', make sure, ensure, 'prefer(?:red)?', mandatory, important, before, instead, forbidden, banned, prohibited, at most, 'max(?:imum)?']
