import json
from dataclasses import dataclass


@dataclass
class Event:
    topic: str
    payload: dict


def parse_event(body):
    data = json.loads(body)
    return Event(topic=data["topic"], payload=data.get("payload", {}))
