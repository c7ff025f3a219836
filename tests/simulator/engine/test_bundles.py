import random

from simulator.engine import bundles


def test_bundles_agree_with_lists():
    rng, kinds = random.Random(0), "abcdefg"
    for _ in range(500):
        ours, theirs = ({k: rng.choice([0, 0, 1, 2, 42, 127]) for k in kinds} for _ in range(2))
        a, b = bundles.bundle_of(ours, kinds), bundles.bundle_of(theirs, kinds)
        short = {kind: max(ours[kind] - theirs[kind], 0) for kind in kinds}
        assert bundles.counts_in(bundles.lacking(a, b), kinds) == short
        assert bundles.covers(b, a) == (not any(short.values()))
        assert bundles.kinds_in(a) == sum(1 << n for n, kind in enumerate(kinds) if ours[kind])
        assert bundles.total(a) == sum(ours.values()) or sum(ours.values()) > 255
        assert bundles.counts_in(bundles.one_of_each(a), kinds) == {
            k: min(ours[k], 1) for k in kinds
        }
        counts, cut = list(ours.values()), rng.randrange(len(kinds))
        assert bundles.kinds_before(a, cut) == bundles.bundle_of(ours, kinds[:cut])
        assert bundles.kinds_from(a, cut) == bundles.bundle_of(ours, kinds[cut:])
        assert not a or bundles.first_kind(a) == [count > 0 for count in counts].index(True)
