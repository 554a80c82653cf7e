import { language } from "../state/settings";
import { chinese } from "./chinese";
import { english } from "./english";

/** The page's own words. The engine words its answers itself, in the language that it is asked in. */
export const words = () => (language.value === "zh" ? chinese : english);
