"""The heading that LLVM's reports share."""

_RULE = f"==={'-' * 73}==="


def banner(title: str) -> list[str]:
    return [_RULE, f"... {title} ...".center(80).rstrip(), _RULE]
