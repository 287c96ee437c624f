// What the server wrote into the page. Importing this makes the page's course the project's own.
import { courseOf, setCurrentCourse } from "../../../course/course.ts";
import type { PageSetup } from "../../protocol.ts";
import { pageData } from "./mount.ts";

export const [setup] = pageData<[PageSetup]>();

setCurrentCourse(courseOf(setup));
