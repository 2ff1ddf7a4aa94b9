import { pathOf } from "../blueprint/references";
import type { TypeSummary } from "../catalog";
import { requestDelete } from "../drawing/deleting";
import type { Command, Designer } from "../feature";
import { openWith } from "../loading/typeAhead";
import { connectTo, find, moveInto, quickAdd } from "./choosing";
import { openPalette } from "./commandPalette";
import { menuAtSelection, type Projection } from "./contextMenu";
import { cycleRegions, focusForm, focusSoon } from "./focus";
import { help } from "./helping";
import { say } from "./messages";
import { outlineChunk } from "./outlineChunk";
import { remembered } from "./remembered";
import { onlyLine, onlyNode } from "./selection";
import { walkCommands } from "./walkCommands";

/** What only a component can reach. It is there once the designer is drawn. */
export interface Mounted {
  commands: readonly Command[];
  flow: Projection;
  add(type: TypeSummary): void;
}

const titles = say.commands;

function editing({ session, saving }: Designer, mounted: () => Mounted): Command[] {
  const oneNode = () => onlyNode(session.state) !== undefined;
  return [
    {
      id: "save",
      title: titles.save,
      icon: "save",
      group: "file",
      keys: ["mod+s"],
      whileTyping: true,
      run: () => void saving.save(),
    },
    { id: "deploy", title: titles.deploy, icon: "rocket", group: "file", run: () => void saving.deploy() },
    {
      id: "add",
      title: titles.add,
      icon: "plus",
      group: "edit",
      keys: ["a"],
      menu: "canvas",
      run: () => void quickAdd(session, mounted().add),
    },
    {
      id: "add-inside",
      title: titles.addInside,
      icon: "plus",
      group: "edit",
      menu: "selection",
      keysOnly: true,
      enabled: () => onlyNode(session.state)?.container === true,
      run: () => void quickAdd(session, mounted().add),
    },
    {
      id: "connect",
      title: titles.connect,
      icon: "cable",
      group: "edit",
      keys: ["c"],
      menu: "selection",
      enabled: oneNode,
      run: () => void connectTo(session),
    },
    {
      id: "move-into",
      title: titles.moveInto,
      icon: "folder-input",
      group: "edit",
      keys: ["m"],
      menu: "selection",
      enabled: () => session.state.diagram.nodes.some(({ id, policy }) => !policy && session.state.selected.has(id)),
      run: () => void moveInto(session),
    },
    {
      id: "rename",
      title: titles.rename,
      icon: "pencil",
      group: "edit",
      keys: ["f2"],
      menu: "selection",
      enabled: oneNode,
      run: () => focusForm(session, "#element-name"),
    },
    {
      id: "delete",
      title: titles.delete,
      icon: "trash-2",
      group: "edit",
      keys: ["delete", "backspace"],
      canvasOnly: true,
      menu: "selection",
      enabled: () => session.state.selected.size > 0,
      run: () => requestDelete(session),
    },
    {
      id: "undo",
      title: titles.undo,
      icon: "undo-2",
      group: "edit",
      keys: ["mod+z"],
      enabled: () => session.state.canUndo || session.state.typing,
      run: () => session.undo(),
    },
    {
      id: "redo",
      title: titles.redo,
      icon: "redo-2",
      group: "edit",
      keys: ["mod+shift+z", "mod+y"],
      enabled: () => session.state.canRedo,
      run: () => session.redo(),
    },
    {
      id: "select-all",
      title: titles.selectAll,
      icon: "square-dashed-mouse-pointer",
      group: "edit",
      keys: ["mod+a"],
      menu: "canvas",
      run: () => {
        const { nodes, notes = [] } = session.state.diagram;
        session.select([...nodes, ...notes].map(({ id }) => id));
      },
    },
    {
      id: "deselect",
      title: titles.deselect,
      icon: "square-dashed",
      group: "edit",
      keys: ["escape"],
      enabled: () => session.state.selected.size > 0,
      run: () => session.select([]),
    },
  ];
}

function gettingAround({ session }: Designer, mounted: () => Mounted): Command[] {
  const { store } = session;
  const openDrawer = (drawerTab: "palette" | "outline", control: string) => {
    store.set({ showPalette: true });
    remembered.set({ drawerTab });
    focusSoon(control);
  };
  const subject = () => {
    const from = onlyLine(session.state)?.from;
    return onlyNode(session.state) ?? session.state.diagram.nodes.find(({ id }) => id === from);
  };
  return [
    {
      id: "palette",
      title: titles.palette,
      icon: "command",
      group: "go",
      keys: ["mod+k"],
      whileTyping: true,
      menu: ["toolbar", "canvas"],
      run: () => void openPalette(mounted().commands),
    },
    {
      id: "find",
      title: titles.find,
      icon: "search",
      group: "go",
      keys: ["mod+f"],
      menu: ["toolbar", "canvas"],
      run: () => void find(session),
    },
    {
      id: "help",
      title: titles.help,
      icon: "keyboard",
      group: "go",
      keys: ["?"],
      menu: "toolbar",
      run: () => help.set({ shown: true }),
    },
    {
      id: "properties",
      title: titles.properties,
      icon: "sliders-horizontal",
      group: "go",
      keys: ["e"],
      enabled: () => onlyNode(session.state) !== undefined,
      run: () => focusForm(session),
    },
    {
      id: "show-in-text",
      title: titles.showInText,
      icon: "file-code",
      group: "go",
      keys: ["t"],
      menu: "selection",
      enabled: () => subject() !== undefined,
      run: () => {
        const node = subject();
        if (node) session.showInText(pathOf(session.state.source.value, node));
      },
    },
    {
      id: "search-elements",
      title: titles.searchElements,
      icon: "shapes",
      group: "go",
      keys: ["/"],
      run: () => openDrawer("palette", "#palette-search"),
    },
    {
      id: "outline",
      title: titles.outline,
      icon: "list-tree",
      group: "go",
      keys: ["o"],
      run: () => void openWith(outlineChunk, () => openDrawer("outline", ".outline-tree")),
    },
    {
      id: "next-panel",
      title: titles.nextPanel,
      icon: "navigation",
      group: "view",
      keys: ["f6"],
      whileTyping: true,
      keysOnly: true,
      run: () => cycleRegions(1),
    },
    {
      id: "previous-panel",
      title: titles.previousPanel,
      icon: "navigation",
      group: "view",
      keys: ["shift+f6"],
      whileTyping: true,
      keysOnly: true,
      run: () => cycleRegions(-1),
    },
    {
      id: "context-menu",
      title: titles.menu,
      icon: "menu",
      group: "view",
      keys: ["shift+f10", "contextmenu"],
      canvasOnly: true,
      keysOnly: true,
      run: () => menuAtSelection(session, mounted().flow),
    },
    {
      id: "toggle-drawer",
      title: titles.toggleDrawer,
      icon: "panel-left",
      group: "view",
      run: () => store.set({ showPalette: !store.state.showPalette }),
    },
    {
      id: "toggle-side",
      title: titles.toggleSide,
      icon: "panel-right",
      group: "view",
      run: () => store.set({ showSide: !store.state.showSide }),
    },
    {
      id: "toggle-problems",
      title: titles.toggleProblems,
      icon: "circle-alert",
      group: "view",
      enabled: () => store.state.problems.length > 0,
      run: () => store.set({ showProblems: !store.state.showProblems }),
    },
  ];
}

export function ownCommands(designer: Designer, mounted: () => Mounted): Command[] {
  return [...editing(designer, mounted), ...gettingAround(designer, mounted), ...walkCommands(designer.session)];
}
