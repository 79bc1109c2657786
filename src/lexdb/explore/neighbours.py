"""A word's nearest neighbours in the loaded vectors."""

from lexdb.errors import NotLoadedError
from lexdb.explore.finder import check
from lexdb.explore.parts_of_speech import pos_code
from lexdb.explore.table import Table
from lexdb.languages import language_tag
from lexdb.store.inventory import default_language
from lexdb.store.snapshot import Snapshot
from lexdb.store.sql import sql
from lexdb.text.keys import word_key


def neighbours(snapshot: Snapshot, word: str, lang: str | None, pos: str | None, top: int) -> Table:
    lang = language_tag(lang) if lang else default_language(snapshot)
    parameters = {"lang": lang, "key": word_key(check(word)), "pos": pos_code(pos), "top": top}
    with snapshot.cursor() as cursor:
        if not cursor.execute(
            "FROM sources WHERE kind IN ('vectors', 'text') AND lang = ?", [lang]
        ).fetchall():
            raise NotLoadedError(
                f"No vectors are loaded for {lang}. Run: lexdb ingest VECTORS --lang {lang}, "
                f"or train them with: lexdb ingest TEXT --as text --lang {lang}"
            )
        return Table(cursor.sql(sql("explore/neighbours"), params=parameters).to_arrow_table())
