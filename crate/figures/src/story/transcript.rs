//! The statements as psql would show them, each with what the server answered.

use super::plot::Instant;
use compactify::story::{QueryResult, Step};
use compactify::words::count;
use compactify_kit::close_up::one_line;
use serde::Serialize;
use tsify::Tsify;

/// On each side of the present one.
const NEIGHBOURS: usize = 20;
const MOST_RESULT_ROWS: usize = 5;

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct StatementView {
    /// The step that it leads to.
    pub step: usize,
    /// Empty in a story of one session.
    pub session: String,
    /// Whether the statement before it is of another session.
    pub changes_session: bool,
    pub sql: String,
    pub answer: String,
    /// Only the present statement does, once it has run.
    pub shows_answer: bool,
    pub has_failed: bool,
}

pub fn transcript(now: Instant<'_>) -> Vec<StatementView> {
    let steps = now.story.steps();
    let has_sessions = steps.iter().any(|step| step.session != steps[0].session);
    let statements = now.plot.statements.iter().enumerate().skip(1);
    let near =
        statements.filter(|(step, _)| now.plot.shows_sql && step.abs_diff(now.step) <= NEIGHBOURS);
    let view = |(step, statement): (usize, &super::plot::Statement)| {
        let recorded = &steps[statement.number];
        StatementView {
            step,
            session: if has_sessions { recorded.session.clone() } else { String::new() },
            changes_session: step == 1
                || steps[now.plot.statements[step - 1].number].session != recorded.session,
            sql: recorded.sql.clone(),
            answer: answer(recorded),
            shows_answer: step == now.step && now.is_ending,
            has_failed: recorded.error.is_some(),
        }
    };
    near.map(view).collect()
}

fn answer(step: &Step) -> String {
    let mut lines = step.notices.clone();
    if let Some(error) = &step.error {
        lines.push(format!("ERROR: {}", error.message));
        lines.extend((!error.detail.is_empty()).then(|| format!("DETAIL: {}", error.detail)));
    }
    if !step.result.columns.is_empty() {
        lines.extend(table(&step.result));
    }
    lines.join("\n")
}

fn table(result: &QueryResult) -> Vec<String> {
    let cell = |value: &Option<String>| one_line(value.as_deref().unwrap_or_default());
    let rows = result.rows.iter().take(MOST_RESULT_ROWS).map(|row| row.iter().map(cell).collect());
    let rows: Vec<Vec<String>> = [result.columns.clone()].into_iter().chain(rows).collect();
    let length = |text: &String| text.chars().count();
    let width = |column: usize| {
        rows.iter().filter_map(|row| row.get(column)).map(length).max().unwrap_or(0)
    };
    let line = |row: &Vec<String>| {
        let padded = |(column, text): (usize, &String)| {
            text.clone() + &" ".repeat(width(column) - length(text))
        };
        row.iter().enumerate().map(padded).collect::<Vec<_>>().join(" | ").trim_end().to_owned()
    };
    let mut lines: Vec<_> = rows.iter().map(line).collect();
    if rows.len() - 1 != result.row_count || result.row_count == 0 {
        lines.push(format!("({})", count(result.row_count, "row")));
    }
    lines
}
