"""Writes and reads hand-ins from the manual's description, without mazegui's own code."""

import json


def hand_in_of(pupil, lesson, **answers):
    tasks = {name: [{"source": source}] for name, source in answers.items()}
    head = {"format": "mazegui-hand-in", "version": 2, "pupil": pupil}
    return json.dumps(head | {"lesson": lesson, "lesson_id": lesson, "tasks": tasks}).encode()


def sources_in(path):
    tasks = json.loads(path.read_bytes())["tasks"]
    return {name: {each["source"] for each in kept} for name, kept in tasks.items()}
