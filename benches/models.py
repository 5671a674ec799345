"""The models in Pydantic. Each input line is `MODEL REPEATS JSON`; each reply is `[faults, ns]`."""

import sys
import time
from typing import Annotated, Literal, Optional, Union

from pydantic import BaseModel, Field, StringConstraints, TypeAdapter, ValidationError

IncidentId = Annotated[str, StringConstraints(strip_whitespace=True, to_upper=True, pattern=r"^INC-[0-9]+$")]
Slug = Annotated[str, StringConstraints(strip_whitespace=True, to_lower=True, pattern=r"^[a-z0-9]+(?:-[a-z0-9]+)*$")]
Text = Annotated[str, Field(min_length=1)]
Share = Annotated[float, Field(ge=0, le=1)]
Severity = Literal["SEV1", "SEV2", "SEV3"]


class Lookup(BaseModel):
    incident_id: IncidentId


class Incident(BaseModel):
    id: IncidentId
    service: Slug
    title: Text
    severity: Severity
    status: Literal["open", "investigating", "resolved"]
    runbook: Slug
    opened_at: Text
    resolved_at: Optional[Text]
    summary: Text


class Report(BaseModel):
    incident_id: IncidentId
    severity: Severity
    affected_services: list[Slug] = Field(min_length=1)
    hypothesis: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=500)]
    evidence: list[Text] = Field(min_length=1)
    runbook: Slug
    proposed_actions: list[Text] = []


class Reading(BaseModel):
    sensor: int = Field(ge=1)
    sequence: int
    latitude: float = Field(ge=-90, le=90)
    longitude: float = Field(ge=-180, le=180)
    celsius: float = Field(ge=-273.15)
    humidity: int = Field(le=100)
    battery: Share
    samples: list[Annotated[int, Field(le=4095)]]
    weights: list[Share]


class Restart(BaseModel):
    kind: Literal["restart"]
    service: Slug
    graceful: bool


class Scale(BaseModel):
    kind: Literal["scale"]
    service: Slug
    replicas: int = Field(ge=1, le=100)


class Resolve(BaseModel):
    kind: Literal["resolve"]
    incident_id: IncidentId


Action = Annotated[Union[Restart, Scale, Resolve], Field(discriminator="kind")]


class User(BaseModel):
    login: Slug
    id: int
    site_admin: bool


class Comment(BaseModel):
    id: int
    user: User
    body: Text


class Thread(BaseModel):
    number: int = Field(ge=1)
    title: Text = Field(max_length=256)
    user: User
    closed_at: Optional[str]
    comments: list[Comment]


# In the order of `Shape` in src/inputs.rs.
MODELS = [Lookup, Incident, Report, list[Incident], Reading, list[Action], list[Thread]]
PARSERS = [TypeAdapter(model).validator.validate_json for model in MODELS]

for line in sys.stdin.buffer:
    model, repeats, text = line.split(b" ", 2)
    parse, faults = PARSERS[int(model)], 0
    start = time.perf_counter_ns()
    for _ in range(int(repeats)):
        try:
            parse(text)
        except ValidationError as error:
            faults = error.error_count()
    print([faults, (time.perf_counter_ns() - start) / int(repeats)], flush=True)
