"""The methods of Petrolito, and of Guo and Diab."""

from lexdb.wsd.method import Method
from lexdb.wsd.papers.indegree import InDegree
from lexdb.wsd.papers.petrolito import Lesk, Paradigmatic, Petrolito
from lexdb.wsd.papers.predominant import Predominant

METHODS: dict[str, type[Method]] = {
    "lesk": Lesk,
    "paradigmatic": Paradigmatic,
    "petrolito": Petrolito,
    "predominant": Predominant,
    "indegree": InDegree,
}
