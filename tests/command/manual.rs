//! The manual's transcripts print what they show. They need a POSIX shell.
#![cfg(unix)]

use crate::runner::FIRELIGHT;
use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

/// Each command of a page's `console` blocks, with the output that is shown for it.
fn transcripts(page: &str) -> Vec<(&str, String)> {
    let mut found: Vec<(&str, String)> = Vec::new();
    for block in page.split("```console\n").skip(1) {
        for line in block.lines().take_while(|line| *line != "```") {
            match line.strip_prefix("$ ") {
                Some(command) => found.push((command, String::new())),
                None => found.last_mut().unwrap().1 += &format!("{line}\n"),
            }
        }
    }
    found
}

#[test]
fn transcripts_print_what_they_show() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let binaries = Path::new(FIRELIGHT).parent().unwrap().display();
    let path = format!("{binaries}:{}", std::env::var("PATH").unwrap());
    let docs = fs::read_dir(root.join("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let mut checked = 0;
    for page in docs
        .filter(|page| page.is_file())
        .chain([root.join("README.md")])
    {
        let folder = tempfile::tempdir().unwrap();
        std::os::unix::fs::symlink(root.join("examples"), folder.path().join("examples")).unwrap();
        for (command, shown) in transcripts(&fs::read_to_string(&page).unwrap()) {
            let mut shell = Command::new("sh");
            shell
                .arg("-c")
                .arg(format!("exec 2>&1; {command}"))
                .stdin(Stdio::null());
            shell
                .current_dir(&folder)
                .env("PATH", &path)
                .env_remove("CLICOLOR_FORCE");
            let printed = String::from_utf8(shell.output().unwrap().stdout).unwrap();
            assert_eq!(printed, shown, "{page:?}: {command}");
            checked += 1;
        }
    }
    assert!(checked >= 5);
}
