#pragma once

#include "author/WorldReloader.h"
#include "authoring/Price.h"
#include "editing/tools/Tool.h"
#include "viewport/Hud.h"

#include <QDeadlineTimer>

namespace sf {

/// Shows what a tool's proposal would cost. It reads the world as that would leave it and takes the
/// census, on another thread and always of the latest proposal, so a drag never waits for it.
class PriceTag : public QObject {
public:
    /// All must outlive it.
    PriceTag(Editor& editor, const WorldReloader& files, Hud& hud);
    ~PriceTag() override { m_stop.request_stop(); }

    /// Call whenever the tool or the document may have changed.
    void follow(const Tool& tool);
    /// Hides it, and frees what it has built.
    void clear();

    /// Empty unless it is that of the present proposal, or of the one that has just been made.
    std::optional<Price> price() const { return m_wanted || m_busy ? std::nullopt : m_price; }

private:
    struct Order {
        WorldPtr before;
        Box subject;
        std::string region;
        std::size_t revision = 0; ///< Of the document, before the proposal.
    };

    void start(const Order& order, Texts texts);
    void show();

    Editor& m_editor;
    const WorldReloader& m_files;
    Hud& m_hud;
    std::pair<const Tool*, int> m_seen{};
    std::optional<Order> m_wanted;
    std::optional<Price> m_price;
    bool m_busy = false;
    QDeadlineTimer m_rest;
    QDeadlineTimer m_still;
    QTimer m_linger;
    std::shared_ptr<Pricer> m_pricer = std::make_shared<Pricer>();
    std::stop_source m_stop;
    TaskQueue m_tasks;
};

} // namespace sf
