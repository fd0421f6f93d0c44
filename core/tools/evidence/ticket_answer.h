#pragma once

#include "core/engine/execution.h"
#include "core/tools/shots/shot_report.h"

namespace sightline {

enum class TicketQuestion { Seen, Unseen, Shot };
constexpr auto namesOf(TicketQuestion)
{
    return std::array{"seen", "unseen", "shot"};
}

/// What a player asks, in the words of the ticket.
struct Complaint {
    TicketQuestion question = TicketQuestion::Seen;
    std::string player;
    std::string time; ///< With none, that of the player's death.
    std::string other; ///< With none, whoever hit or killed the player nearest to that time.
};

struct TicketAnswer {
    std::string state;
    std::string spottedAt;
    std::string spottedBy;
    std::string text; ///< For the analyst.
    std::string reply;
    Question moment; ///< With no observer where no check shows it.
    std::optional<ShotKey> shot = {};
};

TicketAnswer answerComplaint(const Complaint& complaint, const Execution& execution);

/// To the shooter.
std::string replyTo(const ShotReport& report, const Execution& execution);

} // namespace sightline
