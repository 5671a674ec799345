//! Generated documents, each of some hundred kilobytes.

use std::cell::Cell;

use serde_json::{Map, Value, json};

thread_local!(static STATE: Cell<u64> = const { Cell::new(1) });

/// Makes the same document in every run, whichever others were made before it.
pub fn generate(document: fn() -> String) -> String {
    STATE.set(1);
    document()
}

/// A number below `limit`, from a linear congruential generator.
fn below(limit: u64) -> u64 {
    STATE.set(
        STATE
            .get()
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1),
    );
    (STATE.get() >> 11) % limit
}

fn word() -> &'static str {
    const WORDS: [&str; 12] = [
        "order", "account", "the", "invoice", "of", "shipment", "returns", "a", "customer", "list",
        "is", "payment",
    ];
    WORDS[below(12) as usize]
}

fn words(count: u64) -> String {
    Vec::from_iter((0..count).map(|_| word())).join(" ")
}

fn name() -> String {
    format!("{}_{}", word(), below(1000))
}

fn url() -> String {
    format!("https://api.example.com/{}/{}", word(), below(100_000))
}

fn list(count: u64, item: impl Fn() -> Value) -> Value {
    (0..count).map(|_| item()).collect()
}

fn map(count: u64, key: impl Fn() -> String, value: impl Fn() -> Value) -> Value {
    Map::from_iter((0..count).map(|_| (key(), value()))).into()
}

pub fn events() -> String {
    let event = || {
        json!({
            "id": below(1 << 40),
            "kind": word(),
            "created_at": "2026-03-04T06:42:00Z",
            "public": below(2) == 0,
            "actor": { "id": below(1 << 20), "login": name(), "url": url() },
            "labels": list(below(4), || word().into()),
            "message": words(4 + below(12)),
            "attempt": below(5),
            "score": below(1000) as f64 / 8.0,
            "parent": null,
            "url": url(),
            "region": "eu-west",
        })
    };
    list(400, event).to_string()
}

pub fn links() -> String {
    let link = || match below(2) {
        0 => json!({ "name": name(), "weight": below(100) }),
        _ => json!({ "name": name(), "url": url(), "weight": below(100) }),
    };
    list(2000, link).to_string()
}

fn reference() -> Value {
    json!({ "$ref": format!("#/components/schemas/{}", name()) })
}

/// Half of the parts are leaves, and the others nest up to four deep.
pub fn parts() -> String {
    fn part(levels: u64) -> Value {
        let size = match below(2) {
            0 => json!(below(500)),
            _ => json!(word()),
        };
        match below(4) {
            0 => reference(),
            2.. if levels > 0 => {
                json!({ "name": name(), "size": size, "parts": list(3, || part(levels - 1)) })
            }
            _ => json!({ "name": name(), "size": size }),
        }
    }
    list(300, || part(3)).to_string()
}

pub fn jobs() -> String {
    let job = || {
        let id = below(1 << 30);
        match below(3) {
            0 => json!({ "id": id, "owner": name(), "type": "fetch", "url": url(), "retries": 3 }),
            1 => json!({
                "id": id, "owner": name(), "type": "resize",
                "width": below(4000), "height": below(3000), "crop": true,
            }),
            _ => json!({ "id": id, "owner": name(), "type": "notify", "channel": name() }),
        }
    };
    list(1500, job).to_string()
}

pub fn polygons() -> String {
    let fraction = || below(1 << 53) as f64 / (1_u64 << 53) as f64;
    let point = || json!([-140.0 + 90.0 * fraction(), 42.0 + 40.0 * fraction()]);
    let polygon = || json!({ "name": name(), "coordinates": list(2, || list(100, point)) });
    list(25, polygon).to_string()
}

/// The types declare 6 of the 46 keys.
pub fn posts() -> String {
    let text = || match below(3) {
        0 => "更新後、エクスポートが動かなくなりました。\nログを添付します。".into(),
        _ => words(6 + below(14)),
    };
    let author = || {
        json!({
            "id": below(1 << 32), "id_text": below(1 << 32).to_string(), "name": words(2),
            "handle": name(), "location": word(), "biography": text(), "url": null,
            "protected": false, "follower_count": below(9000), "following_count": below(900),
            "listed_count": below(20), "created_at": "2021-11-04T06:42:00Z", "utc_offset": null,
            "time_zone": null, "verified": false, "post_count": below(50_000), "language": "en",
            "background_colour": "C0DEED", "background_image_url": url(), "avatar_url": url(),
            "banner_url": url(), "uses_background_image": true, "has_default_avatar": false,
        })
    };
    let post = || {
        json!({
            "metadata": { "result_type": "recent", "language": "en" },
            "created_at": "2026-03-04T06:42:00Z", "id": below(1 << 53),
            "id_text": below(1 << 53).to_string(), "text": text(),
            "source": format!("<a href=\"{}\" rel=\"nofollow\">{}</a>", url(), word()),
            "truncated": false, "reply_to_post_id": null, "reply_to_author_id": null,
            "author": author(), "place": null, "shares": below(100), "likes": below(1000),
            "entities": {
                "tags": [], "urls": [],
                "mentions": [{ "handle": name(), "span": [0, below(20)] }],
            },
            "liked": false, "language": "en",
        })
    };
    list(200, post).to_string()
}

pub fn catalogue() -> String {
    let id = || 100_000_000 + below(300_000_000);
    let price = || json!({ "amount": 500 * below(300), "audienceId": id(), "sectionId": id() });
    let row = || json!({ "rowId": id(), "blockedSeats": [] });
    let section = || json!({ "rows": list(1 + below(12), row), "sectionId": id() });
    let show = || {
        json!({
            "id": id(),
            "name": (below(4) == 0).then(|| words(3)),
            "prices": list(1 + below(5), price),
            "sections": list(1 + below(5), section),
            "startsAt": 1_772_606_520_000 + below(1 << 30),
        })
    };
    let halls = map(40, || id().to_string(), || words(2).into());
    format!("{:#}", json!({ "halls": halls, "shows": list(80, show) }))
}

/// As in documents that people write, a schema's keys are not in one order.
fn schema(levels: u64) -> Value {
    let about = words(3 + below(12));
    match below(if levels > 0 { 10 } else { 7 }) {
        0 | 1 => reference(),
        2 => json!({ "type": "string", "description": about, "example": word() }),
        3 => json!({ "description": about, "enum": list(3, || word().into()), "type": "string" }),
        4 => json!({ "type": "string", "format": "date-time", "nullable": true }),
        5 => json!({ "type": "integer", "format": "int64", "minimum": 0, "x-unit": word() }),
        6 => json!({ "description": about, "type": "boolean" }),
        7 => json!({ "type": "array", "items": schema(levels - 1) }),
        8 => json!({ "oneOf": list(2, || schema(levels - 1)) }),
        _ => object_schema(levels - 1),
    }
}

fn object_schema(levels: u64) -> Value {
    json!({
        "type": "object",
        "description": words(8),
        "required": list(2, || name().into()),
        "properties": map(2 + below(7), name, || schema(levels)),
    })
}

pub fn openapi() -> String {
    let parameter = || match below(3) {
        0 => reference(),
        1 => json!({ "name": name(), "in": "path", "required": true, "schema": schema(0) }),
        _ => json!({ "name": name(), "in": "query", "description": words(9), "schema": schema(0) }),
    };
    let body = || json!({ "description": words(4), "content": { "application/json": { "schema": schema(2) } } });
    let operation = || {
        json!({
            "summary": words(4),
            "description": words(10 + below(30)),
            "operationId": name(),
            "tags": [word()],
            "parameters": list(below(4), parameter),
            "responses": { "200": body(), "404": reference(), "422": { "description": words(2) } },
            "x-access": { "scopes": [name()], "internal": false },
        })
    };
    let path = || match below(2) {
        0 => json!({ "get": operation() }),
        _ => json!({ "get": operation(), "post": operation() }),
    };
    let document = json!({
        "openapi": "3.0.3",
        "info": { "title": words(2), "version": "1.0.0" },
        "paths": map(80, || format!("/{}/{{id}}", name()), path),
        "components": { "schemas": map(80, name, || object_schema(2)) },
    });
    document.to_string()
}
