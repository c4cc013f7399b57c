-- Turns what suits a browser into what suits a man page.

function Header(header)
  if header.level == 1 then return pandoc.Header(1, pandoc.utils.stringify(header):upper()) end
end

function Link(link)
  return link.content
end

local needs_no_caption = {Does = true, Is = true, Meaning = true, Means = true}

local function inlines(cell)
  return pandoc.utils.blocks_to_inlines(cell)
end

-- The last cell, and then each one in the middle with its heading.
local function row_text(headers, row)
  local text = inlines(row[#row])
  for column = 2, #row - 1 do
    local cell = inlines(row[column])
    local heading = pandoc.Inlines(" (" .. pandoc.utils.stringify(headers[column]) .. ": ")
    if #cell > 0 then text = text .. heading .. cell .. pandoc.Inlines(")") end
  end
  return pandoc.Para(text)
end

-- A terminal is too narrow for a table, so each row becomes a paragraph under its first cell. A row with no first cell
-- goes under the one above.
function Table(whole)
  local grid = pandoc.utils.to_simple_table(whole)
  local items = pandoc.List()
  for _, row in ipairs(grid.rows) do
    if #inlines(row[1]) > 0 then items:insert({inlines(row[1]), {pandoc.List()}}) end
    items[#items][2][1]:insert(row_text(grid.headers, row))
  end
  local last = grid.headers[#grid.headers]
  if needs_no_caption[pandoc.utils.stringify(last)] then return pandoc.DefinitionList(items) end
  local caption = inlines(grid.headers[1]) .. pandoc.Inlines(" / ") .. inlines(last)
  return {pandoc.Para(pandoc.Emph(caption)), pandoc.DefinitionList(items)}
end
