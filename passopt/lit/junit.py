"""Results as JUnit XML, which CI services read."""

import os
import re
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from passopt.lit.outcome import FAILURES, Outcome

_NOT_ALLOWED_IN_XML = "[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]"


def to_xml(results: list[tuple[str, Outcome]], seconds: float) -> bytes:
    root = Element("testsuites")
    suite = SubElement(root, "testsuite", name="passopt-lit", time=f"{seconds:.3f}")
    for path, outcome in results:
        folder, name = os.path.split(path)
        group = folder.strip(os.sep).replace(os.sep, ".") or "passopt-lit"
        case = SubElement(suite, "testcase", classname=group, name=name, file=path)
        case.set("time", f"{outcome.seconds:.3f}")
        if outcome.is_failure:
            message = FAILURES.get(outcome.code, outcome.code)
            SubElement(case, "failure", type=outcome.code, message=message).text = outcome.detail
        elif outcome.code == "UNSUPPORTED":
            SubElement(case, "skipped", message=outcome.detail)
    for total, path in (("tests", "*"), ("failures", "*/failure"), ("skipped", "*/skipped")):
        suite.set(total, str(len(suite.findall(path))))
    indent(root)
    text = re.sub(_NOT_ALLOWED_IN_XML, "\ufffd", tostring(root, "unicode"))
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{text}\n'.encode()
