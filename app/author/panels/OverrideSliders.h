#pragma once

#include "author/EditSession.h"
#include "widgets/Controls.h"

class QSlider;

namespace sf {

/// Sliders that show streaming's distances, its budget and the hour, and override them when moved,
/// and a list that previews a rung. The distances and the budget can be saved to the world.
class OverrideSliders : public QWidget {
    Q_OBJECT

public:
    explicit OverrideSliders(EditSession& session);

    /// Shows the values in force.
    void follow();

private:
    struct Dial {
        QString name;
        QString unit; ///< Empty for the hour.
        float step;
        float least;
        float most;
        std::optional<float> StreamingOverrides::* overrides; ///< Null for the hour.
        float (*usual)(const Runtime&);
        QSlider* slider = nullptr;
        QLabel* figure = nullptr;
    };

    void set(const Dial& dial, float value);
    void save();

    EditSession& m_session;
    Commands m_commands;
    const Runtime& m_runtime = m_commands.runtime();
    std::vector<Dial> m_dials;
    QComboBox* m_rung;
    QToolButton* m_reset;
    QToolButton* m_save = makeButton(
        tr("Keep in the world"), tr("Write these distances and this budget into the world's file"));
};

} // namespace sf
