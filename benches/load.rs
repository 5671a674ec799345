//! Starts 1,000 runs of an agent at once, against a server that takes two seconds to answer, and
//! prints the most threads and memory that they used. It reads `/proc`, and so needs Linux.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::time::{Duration, Instant};
use std::{env, fs, io, thread};

use tokio::task::JoinSet;
use typefence::agent::{Agent, OpenAi};
use typefence::prelude::*;
use typefence::serde_json::json;

const RUNS: usize = 1000;
const DELAY: Duration = Duration::from_secs(2);

#[boundary]
struct Rating {
    #[field(ge = 1, le = 5)]
    stars: u8,
}

fn main() -> io::Result<()> {
    if env::args().nth(1).as_deref() == Some("serve") {
        return serve();
    }
    // The server is a process of its own, so that its threads and memory are not counted.
    let mut server = Command::new(env::current_exe()?)
        .arg("serve")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()?;
    let mut port = String::new();
    BufReader::new(server.stdout.take().unwrap()).read_line(&mut port)?;
    // With a name, the threads that look it up are counted too.
    let client = OpenAi::new(format!("http://localhost:{}/v1", port.trim()), "mock");
    let agent = Arc::new(Agent::<Rating>::new(client.max_retries(0)));

    let started = Instant::now();
    let mut threads = 0;
    let parsed = thread::scope(|scope| {
        let runtime = tokio::runtime::Builder::new_current_thread()
            .build()
            .unwrap();
        let runner = scope.spawn(move || runtime.block_on(count_parsed(agent)));
        while !runner.is_finished() {
            threads = threads.max(status("Threads:"));
            thread::sleep(Duration::from_millis(2));
        }
        runner.join().unwrap()
    });
    let seconds = started.elapsed().as_secs_f64();
    let megabytes = status("VmHWM:") * 1024 / 1_000_000;
    println!(
        "| Runs at once | Parsed | Time | Most threads | Most memory |\n|---|---|---|---|---|"
    );
    println!("| {RUNS} | {parsed} | {seconds:.1} s | {threads} | {megabytes} MB |");
    server.wait().map(drop)
}

async fn count_parsed(agent: Arc<Agent<Rating>>) -> usize {
    let mut runs = JoinSet::new();
    for _ in 0..RUNS {
        let agent = Arc::clone(&agent);
        runs.spawn(async move { agent.run("Sturdy.").await.unwrap().into_outcome() });
    }
    let outcomes = runs.join_all().await.into_iter();
    outcomes.filter_map(|it| it.into_result().ok()).count()
}

/// A number that the kernel keeps about this process.
fn status(name: &str) -> usize {
    let status = fs::read_to_string("/proc/self/status").unwrap();
    let line = status.lines().find_map(|line| line.strip_prefix(name));
    line.unwrap().trim_end_matches("kB").trim().parse().unwrap()
}

/// Prints its port, and serves until its input is closed.
fn serve() -> io::Result<()> {
    let listener = TcpListener::bind("127.0.0.1:0")?;
    println!("{}", listener.local_addr()?.port());
    thread::spawn(move || {
        for socket in listener.incoming().flatten() {
            thread::spawn(move || answer(&socket));
        }
    });
    io::stdin().read_to_end(&mut Vec::new()).map(drop)
}

fn answer(mut socket: &TcpStream) -> io::Result<()> {
    let mut reader = BufReader::new(socket);
    let mut head = String::new();
    while reader.read_line(&mut head)? > "\r\n".len() {}
    let length = head
        .lines()
        .find_map(|line| line.strip_prefix("content-length: "));
    reader.read_exact(&mut vec![0; length.unwrap().parse().unwrap()])?;
    thread::sleep(DELAY);
    let choice = json!({ "message": { "content": r#"{"stars":4}"# }, "finish_reason": "stop" });
    let body = json!({ "choices": [choice] });
    socket.write_all(format!("HTTP/1.1 200 OK\r\nconnection: close\r\n\r\n{body}").as_bytes())
}
