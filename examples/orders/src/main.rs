//! Starts the service.

use std::error::Error;
use std::net::IpAddr;
use std::process::ExitCode;

use clap::Parser;
use orders::{api, store::Store};
use tokio::net::TcpListener;
use typefence::prelude::*;
use typefence::settings::Loader;
use typefence_clap::Flags;

/// A small service that takes orders.
#[boundary(env_prefix = "ORDERS_")]
struct Settings {
    /// The address to listen on.
    #[field(default = "127.0.0.1")]
    host: IpAddr,
    /// The port to listen on. With 0, the system chooses one.
    #[field(default = 8080)]
    port: u16,
    /// A `postgres:` or `sqlite:` URL. Without one, orders are kept in memory.
    #[field(env = "DATABASE_URL", pattern = "(postgres|postgresql|sqlite):.*")]
    database_url: Option<Secret>,
}

#[tokio::main]
async fn main() -> ExitCode {
    match serve().await {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

async fn serve() -> Result<(), Box<dyn Error>> {
    let flags = Flags::<Settings>::parse();
    let settings = Loader::<Settings>::new().env().flags(flags).load()?;
    let url = settings.database_url.as_ref();
    let store = Store::open(url.map_or("sqlite::memory:", |url| url.expose())).await;
    let store = store.map_err(|error| format!("cannot open the database: {error}"))?;
    let listener = TcpListener::bind((settings.host, settings.port)).await;
    let listener =
        listener.map_err(|error| format!("cannot listen on port {}: {error}", settings.port))?;
    println!("Listening on http://{}", listener.local_addr()?);
    Ok(axum::serve(listener, api::router(store)).await?)
}
