//! The Log view.

use serde_json::json;

use super::rig::Rig;

fn lines(rig: &mut Rig) -> Vec<String> {
    rig.names().into_iter().filter(|name| name.contains("msg")).collect()
}

#[test]
fn the_log_is_filtered_by_level_tag_and_text() {
    let mut rig = Rig::new(
        "neap.log.debug('msg one', { tag = 'ai' }) print('msg two') neap.log.warn('msg three', { tag = 'net' })
        neap.log.error('msg Four\\nmsg more', { tag = 'ai' })",
    );
    assert_eq!(rig.printed(), ["msg two"]);
    rig.click("Log");
    let all = ["debug [ai] msg one", "print msg two", "warn  [net] msg three", "error [ai] msg Four", "      msg more"];
    assert_eq!(lines(&mut rig), all);
    rig.click("All levels");
    rig.click("From warn");
    assert_eq!(lines(&mut rig), all[2..]);
    rig.enter("Search", "four");
    assert_eq!(lines(&mut rig), all[3..]);
    rig.enter("four", "MSG");
    rig.click("All tags");
    rig.click("net");
    assert_eq!(lines(&mut rig), all[2..3]);
    rig.click("Clear");
    assert_eq!(lines(&mut rig), [""; 0]);
}

#[test]
fn only_the_latest_entries_are_kept_and_long_ones_are_cut() {
    let mut rig = Rig::new("for i = 1, 2500 do print('msg', i) end print(('\\255'):rep(1e5))");
    let news = rig.ask("log.since", json!({ "after": 0 }));
    let entries = news["entries"].as_array().unwrap();
    assert_eq!((entries.len(), &entries[0]["text"]), (2000, &json!("msg\t502")));
    assert_eq!(entries[1999]["text"], "\u{fffd}".repeat(4096) + "...");
    rig.click("Log");
    let shown = lines(&mut rig);
    assert!(shown.len() < 100 && shown.contains(&"print msg\t2500".to_owned()), "{shown:?}");
}
