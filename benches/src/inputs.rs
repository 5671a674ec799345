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
    Threads,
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
            json: format!("{:#}", Value::from_iter((0..1000).map(shuffled_incident))),
            ..valid("d: pretty and shuffled", Shape::Incidents, Value::Null)
        },
        Workload {
            faults: 4,
            ..valid("e: four faults", Shape::Incident, faulty)
        },
        valid("f: numbers", Shape::Reading, reading()),
        valid("g: unions, tag first", Shape::Actions, actions(true)),
        valid("g: unions, tag last", Shape::Actions, actions(false)),
        Workload {
            json: threads(),
            ..valid("h: nested, mostly ignored", Shape::Threads, Value::Null)
        },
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

/// Each incident has its keys in an order of its own.
fn shuffled_incident(number: usize) -> Value {
    let mut entries: Vec<_> = incident(number)
        .as_object()
        .cloned()
        .into_iter()
        .flatten()
        .collect();
    let mut state = number as u64;
    for last in (1..entries.len()).rev() {
        state = state
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1);
        entries.swap(last, (state >> 33) as usize % (last + 1));
    }
    Value::from_iter(entries)
}

/// Threads as a forum's API might send them. A client declares about a third of the keys.
fn threads() -> String {
    const TEXTS: [&str; 4] = [
        "Nach dem Update läuft der Export nicht mehr.\r\n\r\n```\r\nerror: \"größe\" not found in C:\\Daten\r\n```",
        "更新後、エクスポートが動かなくなりました。ログを添付します。ご確認をお願いいたします。🙏",
        "Same here, on two machines. It worked until Tuesday, and nothing else changed.\nRolling back helps.",
        "После обновления выгрузка не работает, хотя настройки не менялись.",
    ];
    let user = |number: usize| {
        json!({
            "login": format!("user-{}", number * 37 % 1000),
            "id": 1_000_003 * number,
            "node_id": "VXNlcjo1ODMyMzE0NzkwMTI=",
            "avatar_url": format!("https://avatars.example.com/u/{number}?v=4"),
            "url": format!("https://api.example.com/users/user-{number}"),
            "followers_url": format!("https://api.example.com/users/user-{number}/followers"),
            "type": "User",
            "site_admin": false,
        })
    };
    let comment = |number: usize| {
        json!({
            "id": 77_000_000 + number,
            "url": format!("https://api.example.com/comments/{number}"),
            "user": user(number),
            "created_at": "2026-03-04T06:42:00Z",
            "body": TEXTS[number % 4],
            "reactions": { "total": number % 7, "up": number % 5, "down": 0, "score": 0.25 * (number % 9) as f64 },
        })
    };
    let thread = |number: usize| {
        json!({
            "url": format!("https://api.example.com/threads/{number}"),
            "number": number + 1,
            "title": TEXTS[number % 4].chars().take(24).collect::<String>(),
            "user": user(number),
            "labels": [{ "id": 208_045_946, "name": "bug", "color": "f29513", "default": true }],
            "locked": false,
            "milestone": null,
            "closed_at": (number.is_multiple_of(2)).then_some("2026-03-05T10:00:00Z"),
            "comments": Value::from_iter((number..number + 5).map(comment)),
            "rendered": format!("<p dir=\"auto\">{}</p>", TEXTS[(number + 1) % 4]),
        })
    };
    // Some servers escape all that is not ASCII, so every fourth thread does.
    let escape = |c: char| {
        if c.is_ascii() {
            c.to_string()
        } else {
            c.encode_utf16(&mut [0; 2])
                .iter()
                .map(|unit| format!("\\u{unit:04x}"))
                .collect()
        }
    };
    let texts = (0..100).map(|number| match (thread(number).to_string(), number % 4) {
        (text, 0) => text.chars().map(escape).collect(),
        (text, _) => text,
    });
    format!("[{}]", texts.collect::<Vec<_>>().join(","))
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
