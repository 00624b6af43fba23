#pragma once

#include "input/PlayerInput.h"
#include "viewport/Hud.h"

namespace sf {

/// Feeds the parts of the HUD that name keys: the prompt beside things to use, the card of
/// controls, and the menu's footer.
class PromptFeed : public QObject {
    Q_OBJECT

public:
    /// It notes in `preferences` when the player no longer needs the first card.
    PromptFeed(Hud& hud, const Runtime& runtime, const PlayerInput& input,
               Preferences& preferences);

private:
    enum Way { OnFoot, Driving, Flying };
    using Card = std::vector<std::pair<QString, QString>>;

    void refresh();
    void showPrompt();
    void showCard();
    void show(const QString& title, const Card& card);
    Card cardForFreeCamera() const;
    Card cardFor(Way way) const;

    Hud& m_hud;
    const Runtime& m_runtime;
    const PlayerInput& m_input;
    Preferences& m_preferences;
    QTimer m_refresh;

    std::array<float, 3> m_metresGone{}; ///< By `Way`.
};

} // namespace sf
