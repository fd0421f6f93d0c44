#pragma once

class QStyle;

namespace sightline {

/// Fusion, but with an outline round check boxes, which it leaves all but invisible on a dark palette.
QStyle* newWorkbenchStyle();

} // namespace sightline
