"""The smallest useful plugin: a pass with an option and a statistic."""

from passopt import api


class CountOps(api.Pass[api.Operation], name="count-ops"):
    """Count the ops whose names start with a prefix."""

    prefix: str = api.option("The start of the names, such as 'arith.'", default="")
    found: int = api.statistic("Ops with the prefix")

    def run(self, op: api.Operation, analyses: api.Analyses) -> api.Preserved:
        self.found += sum(each.name.startswith(self.prefix) for each in op.walk())
        return api.Preserved.ALL


PLUGIN = api.Plugin(CountOps, api_version=1)
