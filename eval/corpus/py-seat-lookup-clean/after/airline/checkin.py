def check_in(seat_map, standby, passenger):
    try:
        seat = seat_map.seat_of(passenger)
    except KeyError:
        standby.append(passenger)
        return "standby"
    return f"seat {seat}"
