//! The JSON that every contender reads.

use serde_json::{Value, json};

#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    Lookup,
    Incident,
    Report,
    Incidents,
    Reading,
    Actions,
}

pub struct Workload {
    pub name: &'static str,
    pub shape: Shape,
    pub json: String,
    pub faults: usize,
}

pub fn workloads() -> Vec<Workload> {
    let valid = |name, shape, json: Value| Workload {
        name,
        shape,
        json: json.to_string(),
        faults: 0,
    };
    let mut faulty = incident(2);
    faulty["id"] = "../../etc/passwd".into();
    faulty["title"] = "".into();
    faulty["severity"] = "SEV9".into();
    faulty["runbook"] = 42.into();
    vec![
        valid(
            "a: tool argument",
            Shape::Lookup,
            json!({ "incident_id": "INC-002" }),
        ),
        valid("b: incident", Shape::Incident, incident(2)),
        valid("c: triage report", Shape::Report, report()),
        valid(
            "d: 1,000 incidents",
            Shape::Incidents,
            (0..1000).map(incident).collect(),
        ),
        Workload {
            faults: 4,
            ..valid("e: four faults", Shape::Incident, faulty)
        },
        valid("f: numbers", Shape::Reading, reading()),
        valid("g: unions, tag first", Shape::Actions, actions(true)),
        valid("g: unions, tag last", Shape::Actions, actions(false)),
    ]
}

fn incident(number: usize) -> Value {
    let (status, resolved_at) = match number % 3 {
        0 => ("open", None),
        1 => ("investigating", None),
        _ => ("resolved", Some("2026-03-04T08:05:00Z")),
    };
    json!({
        "id": format!("INC-{number:03}"),
        "service": (["sign-in", "thumbnails", "billing-export", "search"][number % 4]),
        "title": "Sign-in fails in one region",
        "severity": format!("SEV{}", number % 3 + 1),
        "status": status,
        "runbook": "expired-certificate",
        "opened_at": "2026-03-04T06:42:00Z",
        "resolved_at": resolved_at,
        "summary": "Handshakes with the token service began to fail at 06:40, when its certificate expired.",
    })
}

fn report() -> Value {
    json!({
        "incident_id": "INC-002",
        "severity": "SEV1",
        "affected_services": ["sign-in", "token-service", "api-gateway"],
        "hypothesis": "The token service's certificate expired at 06:40 and was not renewed, so every handshake from the sign-in service fails, and the gateway answers 502 to anyone without a session.",
        "evidence": [
            "The sign-in service has logged 'certificate has expired' about 400 times a minute since 06:40.",
            "The renewal job last succeeded 90 days ago, and has exited with a permission error since then.",
            "Regions whose certificates were issued later show no rise in errors or in latency.",
        ],
        "runbook": "expired-certificate",
        "proposed_actions": [
            "Issue a new certificate for the token service by hand and restart its instances one at a time.",
            "Give the renewal job its permission back and run it once to confirm that it works.",
            "Alert when any certificate has less than fourteen days left.",
        ],
    })
}

fn reading() -> Value {
    json!({
        "sensor": 40_213,
        "sequence": 1_772_606_520_000_u64,
        "latitude": 48.858_37,
        "longitude": 2.294_481,
        "celsius": -3.5,
        "humidity": 87,
        "battery": 0.62,
        "samples": (0..32).map(|n| n * 127 % 4096).collect::<Vec<_>>(),
        "weights": (1..17).map(|n| f64::from(n * 59) / 1000.0).collect::<Vec<_>>(),
    })
}

fn actions(tag_first: bool) -> Value {
    let action = |number: usize| {
        let (kind, fields) = match number % 3 {
            0 => ("restart", json!({ "service": "sign-in", "graceful": true })),
            1 => ("scale", json!({ "service": "thumbnails", "replicas": 12 })),
            _ => ("resolve", json!({ "incident_id": "INC-002" })),
        };
        let mut entries: Vec<_> = fields.as_object().cloned().into_iter().flatten().collect();
        entries.insert(
            if tag_first { 0 } else { entries.len() },
            ("kind".into(), kind.into()),
        );
        Value::Object(entries.into_iter().collect())
    };
    (0..100).map(action).collect()
}
