//! A figure as HTML for someone else's page.

use crate::Fact;
use crate::scene::escape;

pub fn element(tag: &str, attributes: &[Fact]) -> String {
    let attribute = |Fact { name, value }: &Fact| format!(" {name}=\"{}\"", escape(value));
    format!("<{tag}{}></{tag}>", attributes.iter().map(attribute).collect::<String>())
}

pub fn with_script(script_url: &str, element: &str) -> String {
    format!("<script src=\"{}\"></script>\n{element}", escape(script_url))
}

/// A frame cannot ask for the height that it needs, so its style picks one by the window's width.
pub fn iframe(url: &str, title: &str, wide: u32, narrow: u32) -> String {
    format!(
        "<iframe src=\"{}\" title=\"{}\" width=\"100%\" height=\"{wide}\" frameborder=\"0\" \
         style=\"height: clamp({wide}px, (700px - 100vw) * 999, {narrow}px)\" \
         allow=\"fullscreen; clipboard-write\"></iframe>",
        escape(url),
        escape(title)
    )
}

/// A whole page that needs nothing else.
pub fn document(title: &str, element: &str, script: &str) -> String {
    // These would end the script or confuse its end. They occur only in its strings.
    let script = ["<!--", "<script", "</script"]
        .iter()
        .fold(script.to_owned(), |script, tag| script.replace(tag, &tag.replace('<', "\\x3c")));
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <meta name=\"color-scheme\" content=\"light dark\">\n<link rel=\"icon\" href=\"data:,\">\n\
         <meta name=\"compactify-offline\">\n\
         <title>{}</title>\n<main style=\"max-width: 1180px; margin: 16px auto\">\n{element}\n</main>\n\
         <script>{script}</script>\n</html>\n",
        escape(title)
    )
}
