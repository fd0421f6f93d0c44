#pragma once

#include "app/scene/theme.h"
#include "core/tools/explain/explain.h"

/// The pieces of the inspector's text. Only `escaped`, `heading` and `termRows` take text that a user wrote.
namespace sightline {

inline QString escaped(std::string_view text)
{
    return unbroken(qs(text)).toHtmlEscaped();
}

inline QString dim(const QString& html)
{
    return QString("<span style='color:%1'>").arg(theme().dimText.name()) + html + "</span>";
}

inline QString paragraph(const QString& html, int above = 3)
{
    return QString("<p style='margin:%1px 0 0 0'>").arg(above) + html + "</p>";
}

inline QString heading(std::string_view text)
{
    return paragraph("<b>" + escaped(text) + "</b>", 9);
}

inline QString termRows(const std::vector<Term>& terms)
{
    QString html;
    for (const Term& term : terms) {
        html += term.total ? QString("<tr bgcolor='%1'>").arg(theme().panel.name()) : "<tr>";
        html += "<td style='white-space:nowrap; padding-left:4px'>"
            + qs(term.name).left(24).toHtmlEscaped().replace("  ", "&nbsp;&nbsp;&nbsp;") + "</td>";
        html += "<td align='right' style='white-space:nowrap; padding:0 8px'>"
            + (term.total ? "<b>" + escaped(term.value) + "</b>" : escaped(term.value)) + "</td>";
        html += "<td width='100%'>" + dim(escaped(term.source) + (term.assumed ? " <i>(assumed)</i>" : ""))
            + "</td></tr>";
    }
    return html;
}

inline QString sectionHtml(const Section& section)
{
    const QString table = "<table width='100%' cellspacing='0' cellpadding='1' style='margin-bottom:8px'>";
    QString html = heading(section.title);
    for (const std::string& line : section.lines)
        html += paragraph(escaped(line), 1);
    if (!section.terms.empty())
        html += table + termRows(section.terms) + "</table>";
    QString rows;
    for (const auto& row : section.table) {
        rows += "<tr>";
        for (const std::string& cell : row)
            rows += "<td style='padding-left:4px'>"
                + (&row == &section.table.front() ? dim(escaped(cell)) : escaped(cell)) + "</td>";
        rows += "</tr>";
    }
    return rows.isEmpty() ? html : html + table + rows + "</table>";
}

} // namespace sightline
