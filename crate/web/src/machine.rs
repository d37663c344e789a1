//! Names the browser, for the label of times that are measured in it.

use crate::convert::field;

/// Each later one also appears in the user agents of those before it.
const BROWSERS: [(&str, &str); 5] = [
    ("Node.js/", "Node"),
    ("Edg/", "Edge"),
    ("Firefox/", "Firefox"),
    ("Chrome/", "Chrome"),
    ("Version/", "Safari"),
];
const SYSTEMS: [(&str, &str); 6] = [
    ("Android", "Android"),
    ("like Mac", "iOS"),
    ("Mac", "macOS"),
    ("Windows", "Windows"),
    ("CrOS", "ChromeOS"),
    ("Linux", "Linux"),
];

/// Such as "Chrome 141 for Linux". It holds no more than any site is told.
pub fn name() -> String {
    let agent = field(&field(&js_sys::global(), "navigator"), "userAgent");
    let agent = agent.as_string().unwrap_or_default();
    let browser = BROWSERS.iter().find_map(|(token, name)| {
        let version = agent.split_once(token)?.1.split('.').next()?;
        Some(format!("{name} {version}"))
    });
    match (browser, SYSTEMS.iter().find(|(token, _)| agent.contains(token))) {
        (Some(browser), Some((_, system))) => format!("{browser} for {system}"),
        (browser, _) => browser.unwrap_or_default(),
    }
}
