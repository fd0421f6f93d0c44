#pragma once

#include "app/workbench/session/session.h"

#include <QWidget>

namespace sightline {

/// Offers the rule edits that were not saved when the workbench last ran.
class EditBanner : public QWidget {
public:
    explicit EditBanner(Session& session);
};

} // namespace sightline
