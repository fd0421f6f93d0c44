#pragma once

#include "app/workbench/session/session.h"
#include "core/tools/corpus/study.h"

#include <QDialog>

namespace sightline {

/// What a comparison of a folder found. A double-click on a difference opens it.
class CorpusDialog : public QDialog {
    Q_OBJECT

public:
    CorpusDialog(Session& session, const Study& study, const Json& report, QWidget* parent);
};

} // namespace sightline
