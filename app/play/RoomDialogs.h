#pragma once

class QWidget;

namespace sf {

class Session;

// Both return at once. The dialog stays open, with the reason, until what was typed can be used.
void askToHost(Session& session, QWidget& window);
void askToJoin(Session& session, QWidget& window);

} // namespace sf
