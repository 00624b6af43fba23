#pragma once

// The questions that the editor asks. None stops the game.

#include "author/EditSession.h"
#include "files/NewWorld.h"

namespace sf {

/// Runs `then` at once if nothing is unsaved, and otherwise once it has been saved or given up.
void askToSave(QWidget& window, DocumentFiles& documents, const std::function<void()>& then);
void askWhichToKeep(QWidget& window, DocumentFiles& documents, const QString& file);
/// `then` is given the new world's file.
void askForNewWorld(QWidget& window, EditSession& session, Starter starter,
                    const std::function<void(const QString&)>& then);
/// With no `file`, it first asks for one.
void askToImportHeights(QWidget& window, EditSession& session, const QString& file = {});
void askToGroup(QWidget& window, EditSession& session);
void askForRegion(QWidget& window, EditSession& session);

} // namespace sf
