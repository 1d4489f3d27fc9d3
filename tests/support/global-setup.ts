import { prepareTemplate } from './data-directory.ts';

export default prepareTemplate;
