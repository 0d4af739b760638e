"""What runs on a cluster's workers. Matchups travel as bytes, so a scheduler never builds one."""

import pickle
import threading
import zlib
from collections import OrderedDict
from collections.abc import Sequence

from fairfight.sim.errors import InputError
from fairfight.sim.matchups.matchup import Matchup
from fairfight.sim.run import identity
from fairfight.sim.run.chunks import MOST_SET_UP, Job, Turn, set_up, take_turn
from fairfight.sim.version import VERSION

SAME_VERSION = "Install the same fairfight and Dask here, on the scheduler and on every worker, and start them again."

Parcel = bytes
"""The fingerprint of the code that a matchup is meant for, a colon, and the matchup pickled and compressed."""

_kept: OrderedDict[Parcel, Matchup] = OrderedDict()
_code: dict[tuple[type, ...], str] = {}
_lock = threading.Lock()


def play_parcels(
    parcels: Sequence[Parcel], seed: int, first: int, count: int, seconds: float, pace: float | None
) -> Turn:
    with _lock:
        variants = [_matchup(parcel) for parcel in parcels]
        while len(_kept) > max(MOST_SET_UP, len(parcels)):
            _kept.popitem(last=False)
    return take_turn(Job(variants, seed, first, count), seconds, pace)


def _matchup(parcel: Parcel) -> Matchup:
    """Set up once, for all of this worker's threads and chunks."""
    if parcel not in _kept:
        code, _, pickled = parcel.partition(b":")
        try:
            matchup: Matchup = pickle.loads(zlib.decompress(pickled))
        except (ImportError, AttributeError, TypeError, InputError) as error:
            cause = f"a worker cannot make this matchup ({str(error).partition(chr(10))[0]})"
            raise InputError(cause, f"{SAME_VERSION} A game's own engine must be on them too.") from None
        if (kind := identity.kind_of(matchup)) not in _code:
            _code[kind] = identity.of_code(matchup)
        if _code[kind] != code.decode():
            cause = f"a worker's fairfight {VERSION} is not the same code as this one: one was edited or reinstalled"
            raise InputError(cause, f"{SAME_VERSION} Restart Python here too, if it was running at the time.")
        set_up(matchup)
        _kept[parcel] = matchup
    _kept.move_to_end(parcel)
    return _kept[parcel]
