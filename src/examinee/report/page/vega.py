"""The script that draws the charts."""

from contextlib import suppress
from importlib.metadata import version

import altair as alt
import vl_convert

from examinee.files.atomic import write_text
from examinee.workflow.conda import CACHE

_EXPORTS = "window.vegaEmbed = vegaEmbed;"


def vega_bundle() -> str:
    """Bundling takes as long as the rest of the report, so all studies share one copy."""
    vega_lite = alt.SCHEMA_VERSION.rpartition(".")[0]
    kept = CACHE / f"vega-{vega_lite}-{version('vl-convert-python')}.js"
    with suppress(OSError):
        return kept.read_text(encoding="utf-8")
    bundle = vl_convert.javascript_bundle(snippet=_EXPORTS, vl_version=vega_lite)
    # A cluster's nodes may have no home folder to write to.
    with suppress(OSError):
        write_text(kept, bundle)
    return bundle
