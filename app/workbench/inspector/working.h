#pragma once

#include "core/tools/view/view_model.h"

#include <QString>

/// The inspector's text as HTML. Everything that a user wrote is escaped here.
namespace sightline {

/// The verdict, the sentence, and whether a check was due.
QString verdictHtml(const ViewModel& viewModel, const QString& side = {});

/// What changed since the previous check, and the sums.
QString sumsHtml(const ViewModel& viewModel);

QString rayHtml(const ViewModel& viewModel);

/// Both directions side by side, notes, and the fields of the recording that Sightline does not know.
QString notesHtml(const ViewModel& viewModel);

} // namespace sightline
