-- HUD quads that a game draws once and leaves on screen, such as a logo.
local kept = {}

local names, quads = {}, {}

function kept.withdraw(name)
    for place, other in ipairs(names) do
        if other == name then
            table.remove(names, place)
            break
        end
    end
    quads[name] = nil
end

-- `quad` is as for draw.hud. It replaces the one of that name, and lies on top of the others.
function kept.keep(name, quad)
    kept.withdraw(name)
    names[#names + 1] = name
    quads[name] = quad
end

-- Call once in each frame, at the depth where they belong.
function kept.draw()
    for _, name in ipairs(names) do
        draw.hud(quads[name])
    end
end

return kept
