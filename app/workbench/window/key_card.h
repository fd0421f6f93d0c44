#pragma once

class QDialog;
class QMenuBar;

namespace sightline {

/// Every shortcut of the menus, and the keys and mouse gestures of the panels. It deletes itself when closed.
QDialog* makeKeyCard(QMenuBar& menus);

} // namespace sightline
