#pragma once

#include "menu/Menu.h"
#include "net/Company.h"

class QWidget;

namespace sf {

class Session;
class Runtime;

/// Someone else in the room, as lists show them.
struct Listed {
    PlayerId player = 0;
    AccountId account = 0;
    QString name;
    QColor coat;
    bool muted = false;
};

/// By name.
std::vector<Listed> listOthers(const Company& company);

/// The menu's page for hosting, joining and leaving, and for travelling to others or muting them.
std::vector<MenuItem> playersPage(Session& session, Runtime& runtime, Menu& menu, QWidget& window);

} // namespace sf
