#include "app/cli/command.h"
#include "app/options/output.h"
#include "core/data/rules/expression.h"

#include <CLI/CLI.hpp>
#include <fmt/ranges.h>

namespace sightline {
namespace {

std::string roffText(std::string_view text)
{
    std::string escaped = "\\&";
    for (const char letter : text)
        escaped += letter == '\\' ? "\\e" : letter == '-' ? "\\-" : std::string(1, letter);
    return escaped;
}

void printManPage(const CLI::App& app)
{
    fmt::print(".TH SIGHTLINE 1\n.SH NAME\nsightline \\- explain who saw whom in a recorded match\n"
               ".SH SYNOPSIS\n.B sightline\n.I COMMAND\n.RI [ FILE ]\n.RI [ FLAGS ]\n.SH COMMANDS\n");
    for (const CLI::App* command : app.get_subcommands({})) {
        fmt::print(".SS {}\n{}\n", command->get_name(), roffText(command->get_description()));
        for (const CLI::Option* option : command->get_options()) {
            if (option != command->get_help_ptr() && !option->get_group().empty())
                fmt::print(
                    ".TP\n.B {}\n{}\n", roffText(option->get_name(false, true)), roffText(option->get_description()));
        }
    }
    fmt::print(".SH EXIT STATUS\n0 when all is well, 1 for a finding, 2 for unusable input or usage.\n"
               ".SH SEE ALSO\nThe manual, in share/doc/sightline.\n");
}

void printBashCompletion(const CLI::App& app)
{
    std::vector<std::string> names;
    fmt::print("_sightline() {{\n    local word=${{COMP_WORDS[COMP_CWORD]}} words\n    case ${{COMP_WORDS[1]}} in\n");
    for (const CLI::App* command : app.get_subcommands({})) {
        names.push_back(command->get_name());
        std::vector<std::string> flags;
        for (const CLI::Option* option : command->get_options())
            flags.insert(flags.end(), option->get_lnames().begin(), option->get_lnames().end());
        fmt::print("    {}) words='--{}' ;;\n", command->get_name(), fmt::join(flags, " --"));
    }
    fmt::print("    esac\n    [[ $word == -* ]] || words=\n    ((COMP_CWORD > 1)) || words='{}'\n"
               "    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$word\")\n}}\n"
               "complete -o default -F _sightline sightline\n",
        fmt::join(names, " "));
}

/// What the manual's reference pages are made from.
void printReferenceJson(const CLI::App& app)
{
    Json commands = Json::array();
    for (const CLI::App* command : app.get_subcommands({})) {
        Json flags = Json::array();
        for (const CLI::Option* option : command->get_options()) {
            if (option != command->get_help_ptr() && !option->get_group().empty())
                flags.push_back({{"name", option->get_name(false, true)}, {"value", option->get_type_name()},
                    {"required", option->get_required()}, {"group", option->get_group()},
                    {"help", option->get_description()}});
        }
        commands.push_back({{"name", command->get_name()}, {"help", command->get_description()}, {"flags", flags}});
    }
    printJson({{"commands", commands},
        {"formulas", {{"functions", functionForms()}, {"pair", builtinNames(false)}, {"unit", builtinNames(true)}}}});
}

} // namespace

Command referenceCommand(CLI::App& parent)
{
    const auto kind = std::make_shared<std::string>();
    CLI::App* app = parent.add_subcommand(
        "reference", "Print the man page, completion for Bash, or all commands and formula names as JSON");
    app->add_option("KIND", *kind, "man, bash or json")->required()->check(CLI::IsMember({"man", "bash", "json"}));
    return {app, [&parent, kind] {
                if (*kind == "json")
                    printReferenceJson(parent);
                else
                    (*kind == "man" ? printManPage : printBashCompletion)(parent);
                return ExitStatus::Fine;
            }};
}

} // namespace sightline
