#pragma once

#include "menu/Menu.h"
#include "runtime/Commands.h"

class QWidget;

namespace sf {

class Session;

/// The menu's page for hosting, joining and leaving, and for travelling to others or muting them.
std::vector<MenuItem> playersPage(Session& session, Commands commands, Menu& menu, QWidget& window);

} // namespace sf
