"""The heuristic's weights. Unless its meaning says otherwise, a weight is a number of points.

"A round" means for each round that is still to come.
"""

from simulator.core.weights import WeightRecord, weight


class Weights(WeightRecord):
    development_pace: float = weight(2.0, 4.8, "development expected a round")
    holdings_pace: float = weight(1.7, 1.8, "stations and citizens expected a round")
    holdings_due: float = weight(1.3, 1.3, "those expected in this round")
    development: float = weight(0.2, 2.3, "share of a step's average worth, by status")
    development_horizon: float = weight(
        0.1, 1.2, "rounds left below which only a new status counts"
    )
    development_floor: float = weight(
        0.85, 0.15, "share of the average that a step keeps even then"
    )
    development_glut: float = weight(0.23, 0.06, "share less, if the track's end is well in reach")
    citizen: float = weight(0.3, 3.3, "share of the final status that a citizen is worth")
    station: float = weight(0.2, 1.8, "the same for a station")
    station_race: float = weight(0.02, 0.22, "share of a citizen, for a station in a close race")
    track_race: float = weight(
        0.03, 0.03, "share of a track's citizen, spread over the steps to it"
    )
    coin: float = weight(0.6, 1.9, "share of a coin's points")
    good: float = weight(0.2, 2.0, "share of a good's points")
    food: float = weight(0.01, 0.14, "share of a later harvest's fine that a needed food saves")
    food_now: float = weight(0.8, 1.2, "the same for this round's")

    hold: float = weight(2.6, 0.7, "a follower kept for the next round, if the bag is ample")
    hold_monk: float = weight(0.28, 0.34, "more, for a monk")
    crowding: float = weight(0.3, 1.0, "less, if the market has no room for them")
    market_margin: float = weight(
        -0.34, -0.03, "followers sent ahead to places, beyond the overflow"
    )
    bathhouse_margin: float = weight(0.67, 0.07, "more, with the Bathhouse")
    prepare_missing: float = weight(
        1.5, 0.1, "how fast a place cheapens with the spaces left empty"
    )
    prepare_use: float = weight(3.4, 2.8, "more, for preparing a place that is used every round")
    later: float = weight(0.69, 0.07, "share of an action that must wait for another round")
    release: float = weight(0.27, 0.89, "a follower who returns to the bag after an action")
    recall: float = weight(0.36, 0.04, "a recall that costs no draw")
    recall_active: float = weight(0.23, 0.11, "the same, from an active place")

    follower_horizon: float = weight(18.1, 19.7, "rounds left below which followers lose worth")
    spare_followers: float = weight(6.8, 4.6, "followers wanted, beyond the draws")
    shortage: float = weight(2.9, 2.0, "a follower, for each that the bag is short of")
    excess: float = weight(0.03, 0.27, "less, for each that it has too many")
    balance: float = weight(1.3, 1.4, "a follower, for each of their trade that the places lack")
    farmer: float = weight(-0.33, 0.13, "a farmer, besides that")
    boatman: float = weight(-0.67, -0.68, "a boatman")
    craftsman: float = weight(-0.3, -1.1, "a craftsman")
    trader: float = weight(-0.39, 0.49, "a trader")
    knight: float = weight(2.6, 0.3, "a knight")
    scholar: float = weight(0.95, 0.51, "a scholar")
    monk: float = weight(2.1, 6.5, "the first monk")
    monk_glut: float = weight(0.12, 0.07, "how fast monks cheapen")
    stand_in: float = weight(0.3, 3.4, "more, for a follower who can stand in for others")

    use_farm_house: float = weight(0.62, 0.35, "uses of the Farm House expected a round")
    use_village: float = weight(1.7, 0.2, "of the Village")
    use_university: float = weight(0.37, 0.42, "of the University")
    use_castle: float = weight(0.01, 0.05, "of the Castle")
    use_monastery: float = weight(0.45, 0.23, "of the Monastery")
    use_ship: float = weight(0.06, 0.57, "of the Ship")
    use_wagon: float = weight(0.03, 0.3, "of the Wagon")
    use_guildhall: float = weight(0.07, 0.74, "of the Guildhall")
    use_scriptorium: float = weight(0.06, 0.6, "of the Scriptorium")
    use_tile: float = weight(0.1, 1.1, "of a place tile")

    recruit_farmer: float = weight(2.3, 0.2, "a step on the farmers' track, besides its reward")
    recruit_boatman: float = weight(0.4, 1.0, "on the boatmen's")
    recruit_knight: float = weight(1.6, -0.6, "on the knights'")
    recruit_scholar: float = weight(4.8, 0.6, "on the scholars'")
    rush: float = weight(0.3, 0.03, "a recruit, if the supply holds at most one for each player")
    census: float = weight(0.04, 0.34, "a round, for a farmer who changes the census")
    draw: float = weight(0.7, 6.8, "a round, for one more draw")
    draw_unused: float = weight(0.1, 0.09, "share less, for each follower too few to draw")
    draw_glut: float = weight(0.42, 0.25, "how fast draws cheapen")
    technology: float = weight(1.3, 1.6, "a round, for the first technology")
    technology_glut: float = weight(0.08, 0.27, "how fast technology cheapens")
    tile: float = weight(3.4, 0.3, "a round, for the first place tile")
    second_tile: float = weight(0.08, 0.09, "more, for the first that may be of category II")
    tile_taken: float = weight(0.1, 0.01, "how fast they cheapen as rivals pick them over")
    tile_glut: float = weight(1.3, 0.7, "how fast place tiles cheapen")

    trip: float = weight(0.41, 0.0, "a trip, besides where it leads")
    open_town: float = weight(0.44, 0.13, "share of a station, for standing where one can be built")
    open_neighbour: float = weight(0.28, 0.08, "the same for each such town nearby, up to three")
    onward_good: float = weight(0.91, 0.81, "share of the best good on the routes onward")
    rival_merchant: float = weight(1.1, 0.4, "share less for a town where a rival stands")
    build_on_arrival: float = weight(1.6, 0.2, "more, for a trip with the Guildhall active")
    travel_horizon: float = weight(6.3, 0.6, "rounds left below which a town's prospects fade")

    deed: float = weight(0.0, 0.0, "sending a follower to a deed, besides its reward")
    deed_one_left: float = weight(-0.07, -0.16, "share of its citizen, if one space is then left")
    deed_two_left: float = weight(-0.02, -0.03, "if two are")
    deed_in_reach: float = weight(0.24, 0.04, "more, split over the spaces, with followers for all")
    deed_pair: float = weight(0.2, 1.6, "share of it for each of two who complete it together")
    parting: float = weight(1.8, 3.4, "share of a follower's worth that giving them up costs")

    site_farm_house: float = weight(1.2, 0.7, "technology on the Farm House")
    site_village: float = weight(1.2, 0.3, "on the Village")
    site_university: float = weight(0.04, 0.44, "on the University")
    site_castle: float = weight(2.9, 0.5, "on the Castle")
    site_monastery: float = weight(0.16, 0.05, "on the Monastery")
    site_ship: float = weight(0.04, 0.44, "on the Ship")
    site_wagon: float = weight(0.05, 0.53, "on the Wagon")
    site_guildhall: float = weight(0.2, 2.1, "on the Guildhall")
    site_scriptorium: float = weight(0.03, 0.29, "on the Scriptorium")
    site_tile: float = weight(0.27, 0.61, "on a place tile, for each point that it yields")
    site_scarcity: float = weight(0.36, 0.35, "share more, for each missing follower of the trade")
    site_knight: float = weight(0.21, 0.29, "share more, in place of a knight or a scholar")
    site_wait: float = weight(0.04, 0.35, "share of an occupied space that waiting for it is worth")

    bather: float = weight(6.3, 2.3, "each follower that the Bathhouse places")
    bathe_partly: float = weight(
        0.63, 0.32, "share of a place that such a follower does not complete"
    )
    bathe_early: float = weight(-9.0, -2.0, "using the Bathhouse before the other actions")
    sacristy: float = weight(0.09, 0.88, "an active Sacristy, while nothing threatens")
    plague: float = weight(1.5, 0.7, "being spared the plague")
    spare_station: float = weight(1.5, 1.0, "a station in hand, for each round that could use it")

    tile_yield: float = weight(0.4, 1.1, "a round, for each point that a tile yields")
    tile_space: float = weight(0.01, 0.01, "less, for each of its spaces")
    tile_staff: float = weight(0.04, 0.39, "more, for each spare follower of the trades it takes")
    hayrick: float = weight(-0.46, 0.06, "a round, for this tile, besides that")
    cheese_factory: float = weight(0.0, 0.0, "the same")
    winery: float = weight(-0.28, -0.04, "the same")
    wool_manufacturer: float = weight(-0.35, 0.24, "the same")
    tailor_shop: float = weight(0.43, 0.27, "the same")
    brewery: float = weight(-0.69, 0.13, "the same")
    windmill: float = weight(-0.03, 0.34, "the same")
    library: float = weight(0.0, 0.0, "the same")
    hospital: float = weight(1.4, -0.1, "the same")
    sacristy_tile: float = weight(-0.33, -0.2, "the same")
    herb_garden: float = weight(0.04, 0.43, "the same")
    bathhouse: float = weight(0.0, 0.83, "the same")
    shipping_line: float = weight(0.18, 0.14, "the same")
    pharmacy: float = weight(-0.57, 0.08, "the same")
    cellar: float = weight(-0.56, -0.55, "the same")
    office: float = weight(0.43, 0.0, "the same")
    laboratory: float = weight(-2.6, -4.3, "the same")
    horse_wagon: float = weight(0.15, -0.28, "the same")
    school: float = weight(9.0, 3.2, "the same")
    gunpowder_tower: float = weight(1.3, 0.5, "the same")
