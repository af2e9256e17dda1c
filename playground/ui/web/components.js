// Every component is shown through here. ui/components.py is the other end.

import { ask, listen } from "../../server/web/channel.js";

/** @typedef {{ time?: number, content: any }} Content a live component's has the time it was made */
/** @type {Map<string, Content>} */
const latest = new Map();

/**
 * @param {object} component what Streamlit gives to a component
 * @param {Content & { key: string, module: string }} component.data
 * @param {HTMLElement} component.parentElement
 * @param {(name: string, value: unknown) => void} component.setTriggerValue
 */
export async function show({ data, parentElement, setTriggerValue }) {
  const { key, module } = data;
  const { mount } = await import(new URL(`../../${module}`, import.meta.url).href);
  /** @param {Content} [news] */
  const draw = (news) => {
    if (!news || !("content" in news) || !parentElement.isConnected) return;
    if (!(news.time < latest.get(key)?.time)) latest.set(key, news);
    mount({ ...component, data: latest.get(key).content });
  };
  /** @type {Omit<Component<unknown>, "data">} */
  const component = {
    key,
    parentElement,
    listen: (handler) => listen(key, handler),
    rerun: () => setTriggerValue("rerun", Date.now()),
    async ask(message) {
      const answer = await ask(key, message);
      if (answer?.time) draw(answer);
      return answer;
    },
  };
  draw(data);
  if (data.time) listen(key, draw);
}
