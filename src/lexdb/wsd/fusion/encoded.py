"""The sentence encoder as a kind of evidence."""

from collections.abc import Iterator

from lexdb.encoder.evidence import FEATURES, Encoded
from lexdb.wsd.candidates import Candidates
from lexdb.wsd.fusion.evidence import Evidence, Feature, Measure, Setting, Values


def encoder_for(setting: Setting) -> Encoded | None:
    """The loaded encoder, unless it is left out."""
    if "encoder" not in setting.kinds or not setting.has("encoded", "en"):
        return None
    return setting.snapshot.cached(("encoded", setting.lang), lambda: Encoded(setting.snapshot, setting.lang))


class Encoder(Evidence):
    def __init__(self) -> None:
        self.features = [_feature(name, english) for name in FEATURES for english in (True, False)]

    def measures(self, setting: Setting) -> Iterator[Measure]:
        if not (encoded := encoder_for(setting)):
            return
        if not encoded.usable:
            setting.notices.append(
                f"The encoder is not used, since it does not know the language {setting.lang!r} well enough."
            )
            return
        english = setting.lang == "en"

        def compute(candidates: Candidates) -> Values:
            tagged = english and "usages" in setting.kinds
            found = encoded.features(candidates.tokens, candidates.targets, candidates.pairs, tagged)
            return ((_feature(name, english), values) for name, values in found)

        yield Measure({"encoder"}, compute)


def _feature(name: str, english: bool) -> Feature:
    kinds = ("encoder", "usages") if name.startswith("usages") else ("encoder",)
    return Feature(f"encoder {name}" if english else f"translated encoder {name}", kinds)
