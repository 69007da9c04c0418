"""The solvers that fastgrid is raced against."""

from collections.abc import Callable, Mapping

from bench.race import Entrant
from bench.skipping import UnavailableError
from bench.table import Lead

# Takes its name and the inputs of a race, and does what is not to be timed. Gives an entrant for each good way to use
# the peer, or none if the race is not for it.
Peer = Callable[..., list[Entrant]]


class Field:
    """The peers of one table, and why any of them was skipped."""

    def __init__(self, peers: Mapping[str, Peer]) -> None:
        self.peers = peers
        self.skipped: dict[str, str] = {}

    def entrants(self, *inputs: object) -> list[Entrant]:
        entrants = []
        for name, peer in self.peers.items():
            try:
                entrants += [] if name in self.skipped else peer(name, *inputs)
            except UnavailableError as reason:
                self.skipped[name] = str(reason)
        return entrants

    def leads(self, seconds: Mapping[str, float]) -> list[object]:
        """One cell for each peer: its time over fastgrid's."""
        absent = dict.fromkeys(self.skipped, "skipped")
        return [
            Lead(seconds[name] / seconds["fastgrid"]) if name in seconds else absent.get(name, "-")
            for name in self.peers
        ]

    def notes(self) -> list[str]:
        return [f"Skipped {name}: {reason}." for name, reason in self.skipped.items()]
