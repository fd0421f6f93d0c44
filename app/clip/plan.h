#pragma once

#include "app/options/clip_options.h"
#include "core/tools/evidence/anonymise.h"
#include "core/tools/notes/note.h"
#include "core/tools/notes/pace.h"
#include "core/tools/view/view_model.h"

namespace sightline {

/// Something that happened, and that a clip can be about.
struct Incident {
    Selection selection;
    Tick tick = 0;
    std::string remark = {}; ///< What an audit or a comparison says of it.
    Tick shownUntil = 0; ///< Where a difference begins to show, if that is after the check that causes it.
};

/// All that decides what a clip shows. The dialog and the command line each make one.
struct ClipPlan {
    std::shared_ptr<const Execution> a;
    std::shared_ptr<const Execution> b = {}; ///< Shown beside A.
    std::string title = {};
    Selection selection = {};
    Tick from = 0;
    Tick to = 0;
    std::optional<Tick> deciding = {};
    std::string remark = {};
    Notes notes = {};
    bool anonymous = false;
    bool ranged = false; ///< The user has said where it begins or ends.
    std::optional<Takes> takes = {}; ///< Nothing where it is one take.
    Tick causeFrom = 0;
    TakeView causeView = TakeView::Target; ///< Of whoever did it.

    /// Null if neither side has the selected shot.
    const Shot* shot() const;
    /// Chooses the selection, the deciding tick and a range round it.
    void centerOn(const Incident& incident);
    /// Cuts it into takes, slows down into the deciding tick and holds there. It stays one take, at the user's own
    /// pace, where their notes set that in the range.
    void direct(const Takes& chosen);
    std::optional<Take> takeAt(const Pace::Instant& instant) const;
    /// Before there is a remark, which would hold the old names.
    void anonymise(Privacy privacy, const RunOptions& options);
};

ClipPlan planOf(std::shared_ptr<const Execution> a, std::shared_ptr<const Execution> b, const Path& file, Notes notes);

} // namespace sightline
