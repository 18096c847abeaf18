"""Random FileCheck problems over a tiny vocabulary, so that near misses are common."""

# ruff: noqa: SIM905

import random

WORDS = "a ab b c %0 %1 %10 = (a) [[0]] [%0] {b} a,b 12 é".split()
KINDS = [""] * 8 + ["-NEXT", "-SAME", "-NOT", "-DAG"] * 3 + ["-LABEL", "-EMPTY", "-COUNT-2"] * 2
ODD_KINDS = "{LITERAL}|-NEXT{LITERAL}|-COUNT-0|_NEXT|-DAG-NOT|-NXT| |-COUNT-x".split("|")
ODD_LEADERS = ["X", "-", "1", "COM: ", "RUN: ", "RUNS ", "XCOM: ", "CHECK ", "CHECKS: ", "\t"]
REGEXES = r"""
    .* .+ . a|ab (a|ab)(c|b)? [a-c]+ [a-c]* %[0-9]+ [^,]* ^ $ ^a b$ [[:space:]]+ [[:alnum:]]+
    [[:space:]]* [^[:space:]]+ a?b? a*b* (ab)* .{2}. a{1,2}b? \[\[ \(a\) [(] [^]]* []a]+ [a\]+
    [^-a]+ (b|$) (^|a) [0-9]+|%[0-9] [%-]. \{ {b [[:punct:]] \d+ \w [^\n]* [\s] .*? (?:a) a| ()
    * (a (a)\1 [b-a] a** [[:blank:]] \. é [^a]. [[:upper:]] [:digit:] [[:alpha:]%]+
    [^[:digit:]a]
""".split()
ODD_BLOCKS = """
    [[@LINE]] [[@LINE+1]] [[#@LINE-1]] [[#N:]] [[#N]] [[[X]]] [[X:]] [[0]] [[X {{ }} ]] {{}}
""".split()
BLOCKS = ["[[X]]", "[[Y]]", "[[$G]]", "[[D]]"] * 4 + ODD_BLOCKS
FLAGS = """
    --strict-whitespace --match-full-lines --enable-var-scope --ignore-case --allow-empty -DD=a
    --implicit-check-not=c --implicit-check-not={{%1$}} --check-prefixes=CHECK,B -DX=%1
    --allow-unused-prefixes --comment-prefixes=RUNS --check-prefix=CHECK --dump-input=never
""".split()


def random_case(seed):
    """The check file, the input and the flags."""
    rng = random.Random(seed)
    lines = [rng.choices(WORDS, k=rng.choice([0, 1, 2, 2, 3, 4])) for _ in range(rng.randint(1, 7))]
    flags = rng.sample(FLAGS, rng.choice([0, 0, 1, 1, 2]))
    prefixes = ["CHECK", "B"] if "--check-prefixes=CHECK,B" in flags else ["CHECK"]
    checks = []
    row = 0
    for index in range(rng.randint(1, 4)):
        kind = rng.choice(ODD_KINDS if rng.random() < 0.04 else KINDS)
        if index == 0 and kind in ("-NEXT", "-SAME", "-EMPTY") and rng.random() < 0.9:
            kind = ""
        row += {"-NEXT": 1, "-EMPTY": 1, "-SAME": 0}.get(kind, rng.choice([0, 0, 1, 1, 2]))
        words = lines[min(row, len(lines) - 1)] or ["a"]
        if kind == "-NOT":
            words = [rng.choice(WORDS)]
        leader = rng.choice(ODD_LEADERS) if rng.random() < 0.04 else ""
        pattern = "" if kind == "-EMPTY" else _pattern(rng, words)
        checks.append(
            f"// {leader}{rng.choice(prefixes)}{kind}:{rng.choice(['', ' ', ' '])}{pattern}"
        )
    newline = rng.choice(["\n"] * 5 + ["\r\n"])
    blank = rng.choice([" "] * 5 + ["  ", "\t"])
    text = newline.join(rng.choice(["", "", " "]) + blank.join(line) for line in lines)
    text = text.upper() if rng.random() < 0.04 else text
    return (
        (newline.join(checks) + newline).encode(),
        (text + rng.choice([newline, ""])).encode(),
        flags,
    )


def _pattern(rng, words):
    start = rng.choice([0, rng.randrange(len(words))])
    pieces = []
    for word in words[start : start + rng.randint(1, 4)]:
        regex = rng.choice(REGEXES[: rng.choice([2, 8, 30, None])])
        variable = rng.choice(["X", "X", "Y", "$G"])
        choices = [word, "{{" + regex + "}}", f"[[{variable}:{regex}]]", rng.choice(BLOCKS)]
        pieces.append(rng.choices(choices, [6, 2, 2, 1])[0])
    return rng.choice([" ", " ", " ", "  ", ""]).join(pieces)
